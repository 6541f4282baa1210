import { expect, test } from '@jest/globals';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { diffToolsets } from '../../../src/analyze/diff/toolsets.ts';
import { tool } from '../../support/tools.ts';

const SEEDED = { seed: 7, numRuns: 400 };
const small = fc.integer({ min: 0, max: 3 });
const word = fc.constantFrom('a', 'bb', 'ccc');

const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 2 },
    fc.record(
      { type: fc.constantFrom('integer', 'number'), minimum: small, exclusiveMaximum: small },
      { requiredKeys: ['type'] },
    ),
    fc.record(
      {
        type: fc.constantFrom('string', ['string', 'null']),
        maxLength: small,
        enum: fc.uniqueArray(word, { minLength: 1 }),
      },
      { requiredKeys: ['type'] },
    ),
    fc.record(
      { type: fc.constant('array'), items: tie('schema'), minItems: small },
      { requiredKeys: ['type'] },
    ),
    fc.record({
      type: fc.constant('object'),
      properties: fc.record({ a: tie('schema') }),
      required: fc.subarray(['a']),
    }),
    fc.record({ anyOf: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }) }),
  ),
}));

const SCALARS = [null, -1, 0, 0.5, 1, 2, 2.5, 3, 4, '', 'a', 'bb', 'ccc', 'dddd', {}, []];
const VALUES = SCALARS.flatMap((value) => [
  value,
  [value],
  [value, value, value],
  { a: value },
  { a: [value] },
  [{ a: value }],
]);

function changes(base: unknown, head: unknown, field: string, extra = {}) {
  const side = (x: unknown, rest: object) => ({
    name: 'default',
    tools: [
      tool(
        't',
        '',
        {},
        { [field]: JSON.parse(JSON.stringify({ type: 'object', properties: { x }, ...rest })) },
      ),
    ],
  });
  return diffToolsets(side(base, {}), side(head, extra), {}).changes;
}

test('whenever a validator refuses a value that it took before, the change is breaking', () => {
  const ajv = new Ajv2020({ strict: false });
  fc.assert(
    fc.property(schema, schema, (wide, narrow) => {
      const [before, after] = [wide, narrow].map((one) => ajv.compile(JSON.parse(JSON.stringify(one))));
      if (!VALUES.some((value) => before(value) && !after(value))) return;
      expect(changes(wide, narrow, 'inputSchema')[0].breaking).toBe(true);
      expect(changes(narrow, wide, 'outputSchema')[0].breaking).toBe(true);
    }),
    SEEDED,
  );
});

test('one more branch never breaks an input', () => {
  fc.assert(
    fc.property(schema, schema, (old, added) => {
      expect(changes(old, { anyOf: [added, old] }, 'inputSchema').filter(({ breaking }) => breaking)).toEqual(
        [],
      );
    }),
    SEEDED,
  );
});

test('reversing every list and key, behind a reference, is no change', () => {
  const reversed = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(reversed).toReversed();
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, inner]) => [key, reversed(inner)])
        .toReversed(),
    );
  };
  fc.assert(
    fc.property(schema, (one) => {
      expect(changes(one, { $ref: '#/$defs/x' }, 'inputSchema', { $defs: { x: reversed(one) } })).toEqual([]);
    }),
    SEEDED,
  );
});
