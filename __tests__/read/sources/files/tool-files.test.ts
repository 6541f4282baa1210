import { describe, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { memoryRevision } from '../../../../src/host/revision/memory.ts';
import { readToolFiles } from '../../../../src/read/sources/files/index.ts';
import { toolshiftJson } from '../../../support/cli.ts';
import { REFUND, TRACK } from '../../../support/desk.ts';
import { repository } from '../../../support/repository.ts';

const { name, description, inputSchema } = TRACK;
const json = (value: unknown) => JSON.stringify(value, null, 2);
const read = (file: string, text: string) =>
  readToolFiles(memoryRevision({ [file]: text }), {
    include: () => true,
    named: new Set(),
    expected: new Set(),
  });
const capitals = JSON.parse(
  json(inputSchema).replace('"object"', '"OBJECT"').replace('"string"', '"STRING"'),
);

describe.each([
  ['MCP, a list', [TRACK]],
  ['MCP, one tool', TRACK],
  ['a JSON-RPC reply', { jsonrpc: '2.0', id: 1, result: { tools: [TRACK] } }],
  ["a wrapper of the user's own", { server: { offered: [TRACK] } }],
  ['a map by name', { tools: { [name]: { description, inputSchema } } }],
  ['keys in capitals', [{ Name: name, Description: description, InputSchema: inputSchema }]],
  [
    'OpenAI Chat',
    { model: 'm', tools: [{ type: 'function', function: { name, description, parameters: inputSchema } }] },
  ],
  [
    'OpenAI Responses',
    [{ type: 'web_search' }, { type: 'function', name, description, parameters: inputSchema }],
  ],
  [
    'an OpenAI namespace',
    [
      {
        type: 'namespace',
        name: 'shop',
        tools: [{ type: 'function', name, description, parameters: inputSchema }],
      },
    ],
  ],
  [
    'Anthropic',
    [
      { name, description, input_schema: inputSchema },
      { type: 'bash_20250124', name: 'bash' },
    ],
  ],
  [
    'Gemini',
    {
      tools: [{ functionDeclarations: [{ name, description, parameters: capitals }] }, { googleSearch: {} }],
    },
  ],
  [
    'Gemini with JSON Schema',
    { function_declarations: [{ name, description, parametersJsonSchema: inputSchema }] },
  ],
  [
    'Bedrock',
    {
      toolConfig: {
        tools: [{ toolSpec: { name, description, inputSchema: { json: inputSchema } } }, { cachePoint: {} }],
      },
    },
  ],
])('%s', (_shape, value) => {
  test.each([
    ['a.json', json(value)],
    [
      'a.jsonc',
      `// Our tools\r\n${json(value)
        .replace(/\n([}\]])$/, ',\n$1')
        .replaceAll('\n', '\r\n')}`,
    ],
    ['a.yaml', stringify(value)],
    ['a.snap', json(value)],
  ])('is read from %s, with exact spans', async (file, text) => {
    const { tools } = await read(file, text);
    expect(tools).toMatchObject([{ name, description, inputSchema, file }]);
    const written = (pointer: string) =>
      text.slice(tools[0].spans[pointer].start, tools[0].spans[pointer].end).replaceAll('"', '');
    expect(written('/description')).toBe(description);
    expect(written('/inputSchema/properties/order_id/description')).toBe('The order number, such as A-1042.');
  });
});

test.each([
  ['a contract ABI', 'abi.json', [{ type: 'function', name: 'transfer', inputs: [] }]],
  [
    'a pipeline template',
    'ci.json',
    { name: 'Build', description: 'Builds it', parameters: [{ name: 'os' }] },
  ],
  [
    'an OpenAPI description',
    'api.json',
    { paths: { '/a': { get: { description: 'A', parameters: [{ name: 'id', in: 'query' }] } } } },
  ],
  [
    "a bundle's manifest",
    'manifest.json',
    { name: 'shop', description: 'A shop', tools: [{ name, description }] },
  ],
  ['a list of developer tools', 'dotnet-tools.json', { version: 1, tools: { format: { version: '5' } } }],
])('%s holds no tools', async (_what, file, value) => {
  expect((await read(file, json(value))).tools).toEqual([]);
});

test('instructions and tools with no schema are read from a file named for tools', async () => {
  const found = await read('tools.json', json({ instructions: 'Be brief.', tools: [{ name, description }] }));
  expect(found).toMatchObject({
    instructions: [{ text: 'Be brief.' }],
    tools: [{ name, inputSchema: { type: 'object' } }],
  });
});

describe('with no config', () => {
  const listed = async (files, ...args: string[]) =>
    (await toolshiftJson(repository(files).path, ['list', ...args])).tools.map((tool) => [
      tool.name,
      tool.file,
      ...(tool.variants ?? []),
    ]);

  test('snapshots under a flag are variants of one tool', async () => {
    const files = {
      'pkg/__toolsnaps__/track_shipment.snap': TRACK,
      'pkg/__toolsnaps__/track_shipment_ff_maps.snap': { ...TRACK, description: 'On a map.' },
    };
    expect(await listed(files)).toEqual([
      [name, 'pkg/__toolsnaps__/track_shipment.snap', 'track_shipment_ff_maps'],
    ]);
  });

  test('tests, docs, examples and dependencies are passed over, unless named', async () => {
    const elsewhere = ['test/a.json', 'docs/a.json', 'examples/a.json', 'vendor/a.json', 'dist/a.json'].map(
      (file) => [file, REFUND],
    );
    const files = { 'tools.json': [TRACK], ...Object.fromEntries(elsewhere) };
    expect(await listed(files)).toEqual([[name, 'tools.json']]);
    expect(await listed(files, 'docs')).toEqual([['issue_refund', 'docs/a.json']]);
  });

  test('a byte order mark changes nothing', async () => {
    expect(await listed({ 'a.json': `\uFEFF${json(TRACK)}` })).toEqual([[name, 'a.json']]);
  });
});
