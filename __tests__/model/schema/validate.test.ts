import { expect, test } from '@jest/globals';
import { valueFaults } from '../../../src/model/schema/validate.ts';
import { parametersOf } from '../../../src/model/schema/walk.ts';

test('the walker follows references, unions and arrays, and stops at recursion', () => {
  const node = {
    type: 'object',
    properties: { id: { type: 'string' }, children: { type: 'array', items: { $ref: '#/$defs/a%20node' } } },
    required: ['id'],
  };
  const schema = {
    type: 'object',
    properties: {
      tree: { description: 'The root.', anyOf: [{ $ref: '#/$defs/a%20node' }, { type: 'null' }] },
      self: { $ref: '#' },
    },
    $defs: { 'a node': node },
  };
  const parameters = parametersOf(schema);
  expect(
    parameters.map(({ name, required, depth, path }) => [name, required, depth, path.join('/')]),
  ).toEqual([
    ['tree', false, 0, 'properties/tree'],
    ['self', false, 0, 'properties/self'],
    ['tree.id', true, 1, '$defs/a node/properties/id'],
    ['tree.children', false, 1, '$defs/a node/properties/children'],
  ]);
  expect(parameters[0].schema).toEqual({ ...node, type: ['object', 'null'], description: 'The root.' });
});

test.each<[string, object, unknown, string[]]>([
  [
    'a draft-07 tuple',
    { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }] },
    [1],
    ['0 must be of type `string`'],
  ],
  ['a 2020-12 tuple', { prefixItems: [{ type: 'string' }] }, [1], ['0 must be of type `string`']],
  ['a format', { format: 'date' }, '3/4/2026', [' must be in the format `date`']],
  ['an unknown format', { format: 'order-id' }, 'x', []],
  ['a Python escape', { pattern: '^\\w+\\-\\d$' }, 'a_b', [' must match `^\\w+\\-\\d$`']],
  ['an optional enum', { anyOf: [{ type: 'null' }, { enum: ['a', 'b'] }] }, 'c', [' must be `a` or `b`']],
  ['an inherited name', { required: ['constructor'] }, {}, [' lacks the required `constructor`']],
  ["Ajv's own `$async`", { $async: true, type: 'string' }, 1, [' must be of type `string`']],
  ['a schema that cannot be compiled', { $ref: '#/missing' }, 1, []],
  ['a reference to itself', { $ref: '#' }, 1, []],
])('validating against %s', (_, schema, value, expected) => {
  expect(
    valueFaults(schema as never, value as never).map(({ path, message }) => `${path.join('.')} ${message}`),
  ).toEqual(expected);
});
