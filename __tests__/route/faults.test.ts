import { expect, test } from '@jest/globals';
import { memoryStore } from '../../src/host/cache/memory.ts';
import { KEY, type Answer, type Asked } from '../support/model.ts';
import { CASES, FIND, model, offers, route, SHOP, shopkeeper, unrelated } from '../support/routing.ts';
import { definition } from '../support/tools.ts';

const one = { cases: CASES.slice(0, 1) };
const added = { tools: [...SHOP, FIND] };
const failure = (status: number, message: string, code?: string): Answer => ({
  status,
  body: { error: { message, code } },
  headers: { 'retry-after-ms': '1' },
});
const onHead = (answer: Answer) => (asked: Asked) => (offers(asked, FIND.name) ? answer : shopkeeper(asked));

test('rate limits, outages and dropped connections are retried', async () => {
  const trouble = [
    failure(429, 'Slow down'),
    failure(503, 'Busy'),
    { hangUp: true } as const,
    { status: 200, body: { error: { message: 'Upstream', code: 502 } } },
  ];
  const { overrides } = await model((asked) => trouble.shift() ?? shopkeeper(asked));
  const { lines, run } = await route(one, added, { overrides });
  expect([lines, run.calls]).toEqual([['regressed: track_parcel 6/6 > find_order 0/6 (find_order)'], 18]);
});

test('a reply that comes too late is retried', async () => {
  let late = true;
  const { url } = await model(() => (late ? new Promise(() => (late = false)) : 'track_parcel'));
  const config = { router: { use: 'openai-compatible:m', 'base-url': url, timeout: 1 } };
  expect((await route({ ...one, config }, added)).lines).toEqual([
    'same: track_parcel 1/1 > track_parcel 1/1',
  ]);
});

test('a provider that takes two requests at a time gets through a whole run', async () => {
  const { tools, cases } = unrelated(30);
  let busy = 0;
  const { overrides, requests } = await model(async ({ message }) => {
    if (busy >= 2) return { status: 429, body: {}, headers: { 'retry-after-ms': '40' } };
    busy++;
    await new Promise((resolve) => setTimeout(resolve, 5));
    busy--;
    return message;
  });
  const { verdict, run } = await route({ tools, cases, system: 'One.' }, { system: 'Two.' }, { overrides });
  expect([verdict, run.cases.filter(({ outcome }) => outcome === 'same').length, run.calls]).toEqual([
    'pass',
    30,
    requests.length,
  ]);
});

test.each([
  ['a rate limit that stays', failure(429, 'Slow down'), 'answered 429: Slow down. Run again later', 7],
  ['an outage that stays', failure(500, 'Oops'), 'answered 500: Oops. Check `base-url`', 5],
  ['an empty quota', failure(429, 'Out', 'insufficient_quota'), 'answered 429: Out. Add credit', 1],
  ['a bad key', failure(401, 'No'), 'refused the key (401).', 1],
  ['a truncated reply', { text: 'Let me think', truncated: true }, 'was cut short', 1],
  ['a model that is not there', failure(400, 'Unknown', 'model_not_found'), 'answered 400: Unknown.', 1],
])('%s, on the head alone, is incomplete', async (_, answer, said, tries) => {
  const { overrides, requests } = await model(onHead(answer));
  const options = { overrides, cache: memoryStore() };
  await route({ cases: [] }, { cases: CASES }, options);
  const { verdict, lines, gaps } = await route({}, added, options);
  expect([verdict, lines]).toEqual(['incomplete', ['skipped', 'skipped', 'skipped']]);
  expect(gaps).toEqual([{ stage: 'router', toolset: 'default', message: expect.stringContaining(said) }]);
  expect(requests.filter((asked) => offers(asked, FIND.name))).toHaveLength(tries);
});

test.each([
  ['by its place', 'tools.3.custom.input_schema: bad'],
  ['by its name', "Invalid schema for function 'find_order'"],
  ['by nothing', 'Schema is too complex'],
])("a 400 on the head's tools alone names the tool that it points at %s", async (_, message) => {
  const { overrides } = await model(onHead(failure(400, message)));
  const tools = [
    ...SHOP.map((tool) => ({ ...tool, description: `${tool.description} Now.` })),
    FIND,
    definition('say_hello', 'Greets.'),
  ];
  const { verdict, gaps, run, findings } = await route({}, { tools }, { overrides });
  expect([verdict, gaps, run.rejected]).toEqual(['fail', [], { tool: 'find_order', message }]);
  expect(
    findings.filter(({ severity }) => severity === 'error').map(({ rule, tool }) => [rule, tool]),
  ).toEqual([['provider-incompatible', 'find_order']]);
});

test('a 400 on everything is no fault of the tools, even when the base is cached', async () => {
  let working = true;
  const { overrides } = await model((asked) =>
    working ? shopkeeper(asked) : failure(400, 'Unsupported value'),
  );
  const options = { overrides, cache: memoryStore() };
  await route({ system: 'One.' }, { system: 'Two.' }, options);
  working = false;
  const { verdict, run } = await route({ system: 'One.' }, added, options);
  expect([verdict, run.rejected]).toEqual(['incomplete', undefined]);
});

test('a pull request that repairs refused tools is not blocked', async () => {
  const { overrides } = await model(onHead(failure(400, 'tools.3: bad')));
  const { verdict, lines } = await route({ ...one, ...added }, { tools: SHOP }, { overrides });
  expect([verdict, lines]).toEqual(['pass', ['new: not run > track_parcel 1/1']]);
});

test('no key, nor a piece of one, is repeated', async () => {
  const echoes = `Key ${KEY} (${KEY.slice(0, 5)}****${KEY.slice(-3)}, ending in ${KEY.slice(-4)}) is limited`;
  const { overrides } = await model(() => failure(429, echoes));
  const { gaps, progress } = await route(one, added, { overrides: { ...overrides, apiKey: KEY } });
  const said = 'Key [removed] ([removed], ending in [removed]) is limited.';
  expect([...gaps.map(({ message }) => message), ...progress].filter((text) => !text.includes(said))).toEqual(
    [],
  );
  expect(gaps).toHaveLength(1);
});

test('a key in an answer is not kept', async () => {
  const { overrides } = await model(() => [{ name: 'track_parcel', args: { note: `Bearer ${KEY}` } }]);
  const { run } = await route(one, added, { overrides: { ...overrides, apiKey: KEY } });
  expect(run.cases[0]?.args).toEqual({ note: 'Bearer [removed]' });
});
