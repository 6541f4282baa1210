import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toolshiftJson } from '../../support/cli.ts';
import { found, reviewed, withSchema } from '../../support/contract.ts';
import { folder } from '../../support/repository.ts';
import { definition } from '../../support/tools.ts';

const object = (properties: object, rest = {}) => ({ type: 'object', properties, ...rest });

test('patterns that backtrack are stopped, and the review says what it left', async () => {
  const slow = (index: number) => ({
    type: 'string',
    description: 'A key.',
    pattern: `^(a+)+${index}$`,
    default: `${'a'.repeat(60)}!`,
  });
  const properties = Object.fromEntries(
    Array.from({ length: 500 }, (_, index) => [`k${index}`, slow(index)]),
  );
  const { findings } = await toolshiftJson(folder({ 'tools.json': [withSchema(object(properties))] }), [
    'lint',
  ]);
  expect(findings.filter(({ rule }) => rule === 'example-invalid')).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('not every example was checked') },
  ]);
});

test.each(['properties', 'anyOf', 'allOf'])(
  'references that double at each of 40 levels, through %s',
  async (keyword) => {
    const doubling = (type: string) => {
      const level = (index: number) => {
        const next = { $ref: `#/$defs/d${index + 1}` };
        return keyword === 'properties' ? object({ a: next, b: next }) : { [keyword]: [next, next] };
      };
      const $defs = Object.fromEntries([
        ...Array.from({ length: 40 }, (_, index) => [`d${index}`, level(index)]),
        ['d40', { type }],
      ]);
      return [withSchema(object({ x: { $ref: '#/$defs/d0' } }, { $defs }))];
    };
    const { toolsets } = await reviewed(doubling('string'), doubling('number'));
    expect(toolsets[0].changes).toMatchObject([{ kind: 'edited', schema: true }]);
  },
);

test('a `$ref` to an address is refused, and never fetched', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(`{"maximum": ${++requests}}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const $ref = `http://127.0.0.1:${(server.address() as AddressInfo).port}/id.json`;
  const findings = await found('schema-invalid', [withSchema(object({ id: { $ref, default: 5 } }))]).finally(
    () => server.close(),
  );
  expect(findings).toMatchObject([
    { severity: 'error', message: expect.stringContaining('which clients do not fetch') },
  ]);
  expect(requests).toBe(0);
});

test('any schema and prose give a review, in which nothing old is new', async () => {
  const keyword = fc.constantFrom(
    ...'type properties items anyOf allOf required enum const default examples $ref pattern description not __proto__'.split(
      ' ',
    ),
  );
  const piece = fc.constantFrom(
    'e.g. ',
    'id=',
    '"',
    "'",
    '`',
    '{',
    '}',
    '[',
    ']',
    '(',
    ')',
    'get_order',
    ', ',
    ': ',
    '1',
    '\n',
    '#',
    'object',
    'array',
  );
  const prose = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join(''));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(prose, fc.nat(3), fc.boolean(), fc.constant(null)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(keyword, tie('value'), { maxKeys: 4 }),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(prose, value, async (text, id) => {
      const tool = { ...withSchema(object({ id })), description: text };
      const { findings, gaps } = await reviewed(
        [tool],
        [definition('ping', 'Check that the service answers.'), tool],
      );
      expect(gaps).toEqual([]);
      expect(findings.filter(({ tool: name, state }) => name === 'get_order' && state === 'new')).toEqual([]);
    }),
    { seed: 3, numRuns: 100 },
  );
});
