import { describe, expect, test } from '@jest/globals';
import { diffToolsets } from '../../../src/analyze/diff/toolsets.ts';
import { tool } from '../../support/tools.ts';

const object = (properties: object, rest = {}) => ({ type: 'object', properties, ...rest });
const string = { type: 'string' };
const shape = (kind: string, properties = {}) =>
  object({ kind: { const: kind }, ...properties }, { required: ['kind', ...Object.keys(properties)] });

/** Each detail as "parameter: summary", with a leading "!" when it breaks. */
function edits(base: object, head: object, field = 'inputSchema') {
  const side = (schema: object) => ({
    name: 'default',
    tools: [tool('draw', 'Draw.', {}, { [field]: schema })],
  });
  const details = diffToolsets(side(base), side(head), {}).changes[0]?.details ?? [];
  return details.map(
    ({ breaking, parameter = '', summary }) => `${breaking ? '!' : ''}${parameter}: ${summary}`,
  );
}
const valueEdits = (base: unknown, head: unknown, field?: string) =>
  edits(object({ x: base }), object({ x: head }), field);

describe('a narrower value breaks an input, and a wider one an output', () => {
  const rows: [string, object | boolean, object | boolean][] = [
    ['type now `integer`, was `number`', { type: 'number' }, { type: 'integer' }],
    ['type now `string`, was `string or null`', { anyOf: [string, { type: 'null' }] }, string],
    ['type now `string`, was `any`', {}, string],
    ['type now `nothing`, was `string`', string, false],
    ['no longer accepts `b`', { enum: ['a', 'b'] }, { const: 'a' }],
    ['now limited to `a` and `b`', string, { ...string, enum: ['a', 'b'] }],
    ['`maximum` now `5`, was `10`', { type: 'number', maximum: 10 }, { type: 'number', maximum: 5 }],
    [
      '`minimum: 0` is now `exclusiveMinimum: 0`',
      { type: 'number', minimum: 0 },
      { type: 'number', exclusiveMinimum: 0 },
    ],
    ['`minLength` now `1`', string, { ...string, minLength: 1 }],
    ['`pattern` now `^a`', string, { ...string, pattern: '^a' }],
    [
      '`multipleOf` now `10`, was `5`',
      { type: 'integer', multipleOf: 5 },
      { type: 'integer', multipleOf: 10 },
    ],
    ['`uniqueItems` now `true`', { type: 'array' }, { type: 'array', uniqueItems: true }],
    ['`additionalProperties` now `false`', object({}), object({}, { additionalProperties: false })],
    [
      'no longer accepts the form with `kind: square`',
      { oneOf: [shape('circle', { radius: string }), shape('square', { side: string })] },
      shape('circle', { radius: string }),
    ],
  ];
  test.each(rows)('%s', (summary, wide, narrow) => {
    const breaks = (...args: Parameters<typeof valueEdits>) =>
      valueEdits(...args).map((edit) => edit.startsWith('!'));
    expect(valueEdits(wide, narrow)).toEqual([`!x: ${summary}`]);
    expect(breaks(narrow, wide)).toEqual([false]);
    expect(breaks(wide, narrow, 'outputSchema')).toEqual([false]);
    expect(breaks(narrow, wide, 'outputSchema')).toEqual([true]);
  });
});

test.each<[string, unknown, unknown]>([
  ['three ways to allow null', { type: ['string', 'null'] }, { ...string, nullable: true }],
  ['a union for a list of types', { type: ['string', 'null'] }, { anyOf: [{ type: 'null' }, string] }],
  ['constants for an enum', { ...string, enum: ['a', 'b'] }, { oneOf: [{ const: 'b' }, { const: 'a' }] }],
  [
    "zod's safe integers",
    { type: 'integer' },
    { type: 'integer', minimum: -9007199254740991, maximum: 9007199254740991 },
  ],
  ['the same least integer', { type: 'integer', minimum: 1 }, { type: 'integer', exclusiveMinimum: 0 }],
  ["Pydantic's title and null default", string, { ...string, title: 'Repo Path', default: null }],
  ['keywords at their defaults', { type: 'object' }, object({}, { required: [], additionalProperties: {} })],
  ['indentation', { description: 'One\n    two.' }, { description: '\nOne two.\n' }],
  ['the order of branches', { anyOf: [shape('a'), shape('b')] }, { anyOf: [shape('b'), shape('a')] }],
  [
    '`allOf` for one object',
    object({ a: string, b: string }),
    { allOf: [object({ a: string }), object({ b: string })] },
  ],
])('no change: %s', (_, base, head) => {
  expect(valueEdits(base, head)).toEqual([]);
  expect(valueEdits(head, base)).toEqual([]);
});

test('parameters that come, go and change their duty', () => {
  const base = object({ a: string, b: string, c: string }, { required: ['a'] });
  const head = object(
    { a: string, b: string, d: { type: 'number' }, e: { type: 'boolean' } },
    { required: ['b', 'e'] },
  );
  expect(edits(base, head)).toEqual([
    'a: now optional',
    '!b: now required',
    'd: added, optional',
    '!e: added, required',
    '!c: removed',
  ]);
  expect(edits(base, head, 'outputSchema')).toEqual([
    '!a: in the result: now optional',
    'b: in the result: now required',
    'd: in the result: added',
    'e: in the result: added',
    '!c: in the result: removed',
  ]);
});

test('a renamed parameter is one edit, and an unrelated one is two', () => {
  const described = (description: string) => ({ ...string, description });
  expect(edits(object({ orderId: string }), object({ order_id: string }))).toEqual([
    '!order_id: renamed from `orderId`',
  ]);
  expect(
    edits(object({ q: described('Words to find.') }), object({ query: described('Words to find.') })),
  ).toEqual(['!query: renamed from `q`']);
  expect(
    edits(object({ page: described('Page number.') }), object({ after: described('A cursor.') })),
  ).toEqual(['after: added, optional', '!page: removed']);
});

test('edits are found inside arrays, maps, tuples and the branches of a union', () => {
  const schema = (values: string[]) =>
    object({
      rows: { type: 'array', items: { anyOf: [string, object({ level: { enum: values } })] } },
      byName: { type: 'object', additionalProperties: { enum: values } },
      pair: { type: 'array', prefixItems: [string, { enum: values }] },
    });
  expect(edits(schema(['low', 'high']), schema(['high'])).toSorted()).toEqual([
    '!byName.*: no longer accepts `low`',
    '!pair[1]: no longer accepts `low`',
    '!rows[].level: no longer accepts `low`',
  ]);
});

test("a new branch's required fields break nothing, and one added to an old branch does", () => {
  const circle = shape('circle', { radius: string });
  expect(
    valueEdits(
      { oneOf: [circle, shape('dot')] },
      { oneOf: [shape('square', { side: string }), circle, shape('dot', { size: string })] },
    ),
  ).toEqual(['x: now accepts the form with `kind: square`', '!x.size: added, required']);
});

test('a recursive definition that two parameters share gives one detail, at the definition', () => {
  const reference = { $ref: '#/$defs/node' };
  const tree = (maxLength: number) =>
    object(
      { left: reference, right: reference },
      {
        $defs: {
          node: object({ label: { ...string, maxLength }, children: { type: 'array', items: reference } }),
        },
      },
    );
  const side = (inputSchema: object) => ({ name: 'default', tools: [tool('draw', '', {}, { inputSchema })] });
  expect(diffToolsets(side(tree(9)), side(tree(5)), {}).changes[0].details).toEqual([
    {
      kind: 'constraint-changed',
      path: ['inputSchema', '$defs', 'node', 'properties', 'label', 'maxLength'],
      parameter: 'left.label',
      base: 9,
      head: 5,
      breaking: true,
      summary: '`maxLength` now `5`, was `9`',
    },
  ]);
});

test('moving a schema into `$defs` is no change, and pointing at another outside one is', () => {
  const address = object({ city: string });
  expect(
    edits(object({ to: address }), object({ to: { $ref: '#/$defs/a' } }, { $defs: { a: address } })),
  ).toEqual([]);
  expect(valueEdits({ $ref: 'a.json' }, { $ref: 'b.json' })).toEqual([
    'x: `$ref` now `b.json`, was `a.json`',
  ]);
});

test('a default, a description and a title with something to say are shown, and break nothing', () => {
  expect(
    valueEdits(
      { default: 1, description: 'Old.' },
      { default: 2, description: 'New.', title: 'always send this' },
    ),
  ).toEqual(['x: description changed', 'x: default now `2`, was `1`', 'x: `title` now `always send this`']);
});

test('parameters named like the members of every object', () => {
  expect(
    edits(object({}), JSON.parse('{"type":"object","properties":{"__proto__":{},"constructor":{}}}')),
  ).toEqual(['__proto__: added, optional', 'constructor: added, optional']);
});
