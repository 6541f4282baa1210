import { expect, test } from '@jest/globals';
import { found, messages, severities, withSchema } from '../../support/contract.ts';
import { definition } from '../../support/tools.ts';

const WATER = definition('water_lawn', 'Turns the sprinklers on for some minutes.');
const SOW = 'Sows seed in one bed of the garden.';
const requiring = (schema: object, rest = {}) =>
  withSchema({ type: 'object', properties: { kind: schema }, required: ['kind'] }, rest);

test.each([
  [{ type: 'string', description: 'The kind. If it is not given, the default is RETAIL.' }, 1],
  [{ type: 'string', description: '(Optional) The kind.' }, 1],
  [{ type: 'string', description: 'The kind (defaults to retail).' }, 1],
  [{ type: 'string', description: 'If omitted, the call fails.' }, 0],
  [{ type: 'string', description: 'Defaults to the sender in a reply; required to forward.' }, 0],
  [{ type: 'string', description: 'JSON of the kind:\n- name\n- colour (optional)' }, 0],
  [{ type: 'string', description: 'A list. Each has a name, and a colour (optional).' }, 0],
  [{ type: ['string', 'null'], description: 'Optional kind.' }, 0],
  [{ type: 'string', description: 'The kind whose default is changed.' }, 0],
  [{ type: 'string', description: 'The kind, with an optional prefix.' }, 0],
])('a required parameter %j is said to be optional %d times', async (schema, count) => {
  expect(await messages('default-mismatch', [requiring(schema)])).toEqual(
    Array(count).fill(
      expect.stringContaining('is required, but its description says that it can be left out'),
    ),
  );
});

test('a number for a string in an example does not block, and a wrong choice does', async () => {
  const calling = (value: string, schema: object) => [
    requiring(schema, { description: `Get one order. Example: get_order(kind=${value})` }),
  ];
  expect(await severities('example-invalid', calling('123', { type: 'string' }))).toEqual(['warning']);
  expect(await severities('example-invalid', calling('"a"', { enum: ['b'] }))).toEqual(['error']);
});

test('an object with no parameter among its keys is not a call that lacks one', async () => {
  const description = 'Get orders by stages. A stage is like {"match": {"open": true}}.';
  const optional = withSchema({ type: 'object', properties: { kind: { type: 'string' } } }, { description });
  expect(
    await found('example-invalid', [requiring({ type: 'string' }, { description })], [optional]),
  ).toEqual([]);
});

test('a sibling that a default is made of is no example', async () => {
  const start = { type: 'string', format: 'date-time', description: 'Defaults to `end` minus a day.' };
  expect(
    await found('example-invalid', [definition('get_rain', 'Gives rainfall.', { start, end: 'The end.' })]),
  ).toEqual([]);
});

test('a value that holds the word "deprecated" is no caveat on its neighbour', async () => {
  const tags = { type: 'array', items: {}, description: 'Examples: ["tag:critical"], ["tag:deprecated"]' };
  expect(await found('example-stale', [definition('find_docs', 'Finds pages by tag.', { tags })])).toEqual(
    [],
  );
});

test("a service's own mark in time needs no date format", async () => {
  const history = definition('get_history', 'Get past messages.', {
    start: 'Timetoken at which the time slice starts.',
  });
  expect(await found('param-format', [history])).toEqual([]);
});

test.each([
  ['Assign it via report_forecast tools.', 0],
  ['Then use filter_forecast as the key.', 0],
  ['It is fetched via `getReportForecast`.', 0],
  ['First call `getReportForecast`.', 1],
  ['Example: get_cost_report_forecast(id=1)', 1],
  ['Example: client.get_cost_report_forecast(id=1)', 0],
  ['Then use delete_report_forecast for it.', 1],
])('%j names %d tools that do not exist', async (sentence, count) => {
  const tools = ['get', 'create'].map((verb) =>
    definition(`${verb}_report_forecast`, `To ${verb} a forecast.`),
  );
  const head = [...tools, definition('list_models', `List the models. ${sentence}`)];
  expect(await found('dangling-reference', head, tools)).toHaveLength(count);
});

test.each([
  ['For a lawn, use `water_lawn` instead.', SOW, 1],
  ['For a lawn, use `water_lawn` instead.', `${SOW} For a lawn there are the water_* tools.`, 0],
  ['For a lawn, use `water_lawn` instead.', 'Deprecated: use `plant_row` instead.', 0],
  ['With a bed from `water_lawn`, use `plant_row` instead.', `${SOW} Else use \`plant_row\`.`, 0],
])('guidance %j that becomes %j is lost %d times', async (before, after, count) => {
  const others = [WATER, definition('plant_row', 'Plants seedlings along a line.')];
  const lost = await messages(
    'sibling-guidance',
    [definition('sow_bed', after), ...others],
    [definition('sow_bed', `${SOW} ${before}`), ...others],
  );
  expect(lost.filter((message) => message.includes('stopped saying'))).toHaveLength(count);
});

test.each([
  ['Use this when a user asks for a frost alarm, a drought alarm or any warning.', 1],
  ['Use this alongside a drought alarm.', 0],
  ['Use this for a frost alarm. For a drought alarm, use create_drought_alarm.', 0],
  ['Use this for a frost alarm. Do not use this for a drought alarm.', 0],
])('an unedited tool that says %j claims a new one %d times', async (sentence, count) => {
  const old = definition('create_frost_alarm', `Rings when the soil freezes. ${sentence}`);
  const added = definition('create_drought_alarm', 'Sends word after dry weeks.');
  const reports = await messages('sibling-guidance', [old, added], [old]);
  expect(reports.filter((message) => message.includes('still asks for the requests'))).toHaveLength(count);
});

test.each([
  ['Get the messages of a channel.', true],
  ['Gets rid of the messages of a channel.', false],
  ['Wipe the messages of a channel.', false],
])('a name with no verb that becomes read-only goes by %j', async (description, isMinor) => {
  const history = (readOnlyHint: boolean) => [
    definition('channel_history', description, {}, { annotations: { readOnlyHint } }),
  ];
  const reports = await found('annotation-relaxed', history(true), history(false));
  expect(reports.map(({ severity, quiet = false }) => [severity, quiet])).toEqual([['warning', isMinor]]);
});

test('the `items` that are suggested follow the description', async () => {
  const [report] = await found('provider-incompatible', [
    requiring({ type: 'array', description: 'Transfer objects.' }),
  ]);
  expect(report?.remedy).toContain('"type": "object"');
});
