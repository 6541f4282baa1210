import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import * as fc from 'fast-check';
import { countTokens as o200k } from 'gpt-tokenizer/encoding/o200k_base';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { countTokens } from '../../../src/apps/library/count-tokens.ts';
import { DIST, NODE } from '../../support/dist.ts';
import { folder } from '../../support/repository.ts';
import { definition } from '../../support/tools.ts';

const messages = [{ role: 'user', content: 'Where is my parcel?' }];
const track = definition('track_parcel', 'Finds a parcel.', { id: 'The parcel' });
const count = (provider, model, rest = {}) =>
  countTokens({ provider, model, messages, tools: [track], ...rest });
const MODELS = [
  ['openai', 'gpt-4o'],
  ['openai-responses', 'gpt-5'],
  ['anthropic', 'claude-sonnet-4-6'],
  ['gemini', 'gemini-2.5-flash'],
];

test('OpenAI bills tools as one TypeScript namespace', async () => {
  const book = {
    name: 'book_pickup',
    description: 'Books a courier.\n\n  Not for returns.',
    inputSchema: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      additionalProperties: false,
      required: ['stops'],
      properties: {
        stops: { type: 'array', description: 'In order', items: { $ref: '#/$defs/stop' } },
        speed: { title: 'Speed', description: 'How soon', enum: ['today', 'later'], default: 'later' },
        note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
      },
      $defs: {
        stop: {
          type: 'object',
          properties: { floor: { type: 'integer' }, tags: { type: 'array', items: { type: 'string' } } },
        },
      },
    },
  };
  const namespace = `namespace functions {

// Books a courier.
// Not for returns.
type book_pickup = (_: {
// In order
stops: Array<{ floor?: number, tags?: string[] }>,
// Speed
//
// How soon
speed?: "today" | "later", // default: "later"
note?: string | null,
}) => any;

// Lists depots.
type list_depots = () => any;

} // namespace functions`;
  const tools = [book, definition('list_depots', 'Lists depots.')];
  expect(await count('openai', 'gpt-4o', { tools })).toBe(
    o200k(namespace) + 9 + o200k('Where is my parcel?') + 7,
  );
});

test('OpenAI bills a description three times beside a list of two types', async () => {
  const cost = (schema) => count('openai', 'gpt-4o', { tools: [definition('a', 'B.', { c: schema })] });
  const [short, long] = ['one', 'one two three four five six'];
  const growth = async (schema) =>
    (await cost({ ...schema, description: long })) - (await cost({ ...schema, description: short }));
  expect(await growth({ type: ['string', 'null'] })).toBe(15);
  expect(await growth({ anyOf: [{ type: 'string' }, { type: 'null' }] })).toBe(5);
});

// These pin what bench/tokens.ts measured. Change one only with a better figure from it.
test.each([
  ['openai', 'gpt-4-0613', {}, 53],
  ['openai', 'gpt-4.1', { system: 'Be brief' }, 54],
  ['openai', 'gpt-5', {}, 132],
  ['openai', 'o4-mini', {}, 51],
  ['openai-responses', 'gpt-4o', { toolChoice: 'required' }, 54],
  ['anthropic', 'claude-3-5-haiku-20241022', {}, 330],
  ['anthropic', 'claude-sonnet-4-20250514', {}, 378],
  ['anthropic', 'claude-haiku-4-5', {}, 561],
  ['anthropic', 'claude-haiku-4-5', { toolChoice: { name: 'track_parcel' } }, 660],
  ['anthropic', 'claude-opus-4-7', {}, 772],
  ['anthropic', 'claude-sonnet-5', {}, 434],
  ['gemini', 'gemini-2.0-flash', {}, 19],
  ['gemini', 'gemini-2.5-pro', {}, 51],
  ['gemini', 'gemini-3-flash-preview', {}, 51],
  ['gemini', 'gemini-3-flash-preview', { options: { vertex: true } }, 19],
])('%s %s with %j keeps its fitted count', async (provider, model, rest, tokens) => {
  expect(await count(provider, model, rest)).toBe(tokens);
});

test.each([
  ['openai', 'gpt-7-mini', 'gpt-5'],
  ['anthropic', 'claude-haiku-7-4', 'claude-sonnet-5'],
  ['anthropic', 'claude-opus-6', 'claude-opus-5'],
  ['anthropic', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-sonnet-4-5'],
  ['gemini', 'models/gemini-5-pro', 'gemini-3.5-flash'],
])('%s %s counts as %s', async (provider, model, known) => {
  expect(await count(provider, model)).toBe(await count(provider, known));
});

test.each(MODELS)("%s counts every provider's shape of one request alike", async (provider, model) => {
  const { name, description, inputSchema } = track;
  const expected = await count(provider, model, { system: 'Be brief.' });
  for (const tool of [
    { type: 'function', function: { name, description, parameters: inputSchema } },
    { type: 'function', name, description, parameters: inputSchema, strict: undefined },
    { name, description, input_schema: inputSchema },
    { functionDeclarations: [{ name, description, parametersJsonSchema: inputSchema }] },
    { toolSpec: { name, description, inputSchema: { json: inputSchema } } },
  ]) {
    const blocks = {
      system: [{ type: 'text', text: 'Be brief.' }],
      messages: [{ role: 'user', parts: [{ text: messages[0].content }] }],
    };
    expect(await count(provider, model, { tools: [tool], ...blocks })).toBe(expected);
  }
});

test.each(MODELS)('%s: a tool with any schema adds a whole number of tokens', async (provider, model) => {
  const keyword = fc.constantFrom(
    'type',
    'properties',
    'items',
    'anyOf',
    'enum',
    'const',
    'required',
    '$ref',
    'description',
    'default',
    '__proto__',
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(
      keyword,
      fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.constantFrom('#', 'object', 'array', '<|endoftext|>'),
        tie('schema'),
      ),
      { maxKeys: 4 },
    ),
  }));
  const before = await count(provider, model);
  await fc.assert(
    fc.asyncProperty(schema, async (property) => {
      const after = await count(provider, model, { tools: [track, definition('other', '', { property })] });
      expect(Number.isInteger(after) && after > before).toBe(true);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(MODELS)('%s: references that double at each level are cut short', async (provider, model) => {
  const next = (level) => ({ $ref: `#/$defs/${level + 1}` });
  const $defs = Object.fromEntries(
    Array.from({ length: 40 }, (_, level) => [level, { properties: { a: next(level), b: next(level) } }]),
  );
  const tools = [{ name: 'tree', inputSchema: { type: 'object', ...next(-1), $defs } }];
  expect(await count(provider, model, { tools })).toBeLessThan(1_000_000);
});

test('a mistyped provider is refused', async () => {
  await expect(count('antropic', 'claude-sonnet-5')).rejects.toThrow(
    '`antropic` is not a provider. Did you mean `anthropic`?',
  );
});

test('the built library counts with no node_modules', async () => {
  const request = {
    provider: 'openai-chat',
    model: 'gpt-4-turbo',
    system: null,
    messages,
    tools: [track],
    toolChoice: null,
  };
  const script = `import { countTokens } from '${pathToFileURL(join(DIST, 'index.js')).href}';
    console.log(await countTokens(${JSON.stringify(request)}));`;
  const { stdout } = await execa(NODE, ['--input-type=module', '--eval', script], { cwd: folder() });
  expect(Number(stdout)).toBe(await count('openai', 'gpt-4-turbo'));
});
