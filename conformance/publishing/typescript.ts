import type { Case } from './case.ts';

const SDK = '@modelcontextprotocol/sdk';
const [ZOD_3, ZOD_4, LATEST] = ['3.25.76', '4.6.7', '1.32.3'];
const [KEPT, EMPTY] = ['book(port)', 'book()'];

const SHAPE = '{ port: z.string() }';
const OBJECT = `z.object(${SHAPE})`;
const REFINED = `${OBJECT}.refine(Boolean)`;
const TRANSFORMED = `${OBJECT}.transform(Object.values)`;
const UNION = `z.union([${OBJECT}, z.object({ pier: z.number() })])`;
const JSON_SCHEMA = "{ type: 'object', properties: { port: { type: 'string' } } }";
const DATE = '{ port: z.coerce.date() }';

const INEXPRESSIBLE = /cannot be represented in JSON Schema/;
const NOT_A_SHAPE = /Cannot read properties of (null|undefined)/;
const NOT_ZOD = /Zod schema|raw shape/;
const UNTYPED = /"inputSchema",\s+"type"/;

type Row = [code: string, outcome: Case['outcome']];

function cases(
  runs: Case['runs'],
  packages: Case['packages'],
  program: (code: string) => string,
  rows: Row[],
  zod: string,
): Case[] {
  const pins = Object.entries(packages).map((pin) => pin.join('@'));
  return rows.map(([code, outcome]) => ({
    title: `${pins.join(' ')}, from ${zod}: ${code}`,
    runs,
    packages,
    source: `import { z } from '${zod}';\n${program(code)}`,
    outcome,
  }));
}

const tool = (schema: string): string => `tool('book', 'Book a crossing.', ${schema}, done)`;
const register = (schema: string, field: string = 'inputSchema'): string =>
  `registerTool('book', { description: 'Book a crossing.', ${field}: ${schema} }, done)`;

function mcpServer(imports: string): (code: string) => string {
  return (code) => `${imports}
const server = new McpServer({ name: 'ferry', version: '1.0.0' });
const done = async () => ({ content: [] });
server.${code};
await server.connect(new StdioServerTransport());
`;
}

const STDIO = `import { StdioServerTransport } from '${SDK}/server/stdio.js';`;
const firstMajor = mcpServer(`import { McpServer } from '${SDK}/server/mcp.js';\n${STDIO}`);
const secondMajor = mcpServer(`import { McpServer, fromJsonSchema } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';`);

function listHandler(schema: string): string {
  return `import { Server } from '${SDK}/server/index.js';
import { ListToolsRequestSchema } from '${SDK}/types.js';
import { zodToJsonSchema } from 'zod-to-json-schema';
${STDIO}
const server = new Server({ name: 'ferry', version: '1.0.0' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, async () => ({
  tools: [{ name: 'book', description: 'Book a crossing.', inputSchema: ${schema} }],
}));
await server.connect(new StdioServerTransport());
`;
}

function fastMcp(schema: string): string {
  return `import { FastMCP } from 'fastmcp';
const server = new FastMCP({ name: 'ferry', version: '1.0.0' });
server.addTool({ name: 'book', description: 'Book a crossing.', parameters: ${schema}, execute: async () => '' });
await server.start({ transportType: 'stdio' });
`;
}

function agent(specification: string): (field: string) => string {
  return (field) => `import { generateText, jsonSchema, tool } from 'ai';
const model = {
  specificationVersion: '${specification}',
  supportedUrls: {},
  doGenerate(request) {
    const [{ name, parameters, inputSchema = parameters }] = request.tools ?? request.mode.tools;
    console.log(JSON.stringify([{ name, inputSchema }]));
    process.exit(0);
  },
};
await generateText({ model, prompt: 'Hello', tools: { book: tool({ description: 'Book a crossing.', ${field} }) } });
`;
}

function pinned(sdk: string, zod: string): Case['packages'] {
  return { [SDK]: sdk, zod, 'zod-to-json-schema': '3.25.2' };
}

const sdk = (version: string, zod: string, rows: Row[], from: string = 'zod'): Case[] =>
  cases('node', pinned(version, zod), firstMajor, rows, from);
const listed = (zod: string, rows: Row[]): Case[] =>
  cases('node', pinned(LATEST, zod), listHandler, rows, 'zod');
const server = (rows: Row[], from: string = 'zod'): Case[] =>
  cases('node', { '@modelcontextprotocol/server': '2.6.0', zod: ZOD_4 }, secondMajor, rows, from);
const ai = (version: string, rows: Row[], from: string): Case[] =>
  cases('agent', { ai: version, zod: ZOD_3 }, agent(version.startsWith('4') ? 'v1' : 'v2'), rows, from);

function valibot(packages: Case['packages'], program: (code: string) => string, rows: Row[]): Case[] {
  const imports = `import * as v from 'valibot';
import { toJsonSchema, toStandardJsonSchema } from '@valibot/to-json-schema';
`;
  const pins = { ...packages, valibot: '1.6.0', '@valibot/to-json-schema': '1.8.1' };
  return cases('node', pins, (code) => imports + program(code), rows, 'zod');
}

const UNCONVERTED = /cannot be converted to JSON Schema/;
const VALIBOT_DATE = 'v.object({ port: v.optional(v.date()) })';
const UNCONVERTED_TYPES = [
  'v.bigint()',
  'v.symbol()',
  'v.set(v.string())',
  'v.map(v.string(), v.string())',
  'v.blob()',
  'v.file()',
  'v.instance(URL)',
  'v.custom(Boolean)',
];

const INEXPRESSIBLE_TYPES = [
  'z.bigint()',
  'z.int64()',
  'z.symbol()',
  'z.nan()',
  'z.void()',
  'z.set(z.string())',
  'z.map(z.string(), z.string())',
  'z.instanceof(URL)',
  'z.array(z.custom()).optional()',
  'z.union([z.string(), z.undefined()])',
  'z.preprocess(String, z.date())',
];

export const TYPESCRIPT: Case[] = [
  ...sdk('1.10.2', ZOD_3, [
    [tool(OBJECT), NOT_A_SHAPE],
    [tool(JSON_SCHEMA), EMPTY],
  ]),
  ...sdk('1.11.0', ZOD_3, [[tool(OBJECT), EMPTY]]),
  ...sdk(
    '1.21.2',
    ZOD_4,
    [
      [register(OBJECT), NOT_A_SHAPE],
      [register(REFINED), EMPTY],
      [register(SHAPE), KEPT],
    ],
    'zod/v3',
  ),
  ...sdk('1.21.2', ZOD_4, [
    [register(SHAPE), EMPTY],
    [register(OBJECT), EMPTY],
  ]),
  ...sdk(
    '1.22.0',
    ZOD_4,
    [
      [register(OBJECT), KEPT],
      [register(REFINED), KEPT],
      [register(JSON_SCHEMA), NOT_A_SHAPE],
    ],
    'zod/v3',
  ),
  ...sdk('1.22.0', ZOD_4, [
    [tool(SHAPE), EMPTY],
    [register(DATE), EMPTY],
    [register(OBJECT), UNTYPED],
  ]),
  ...sdk('1.23.0', ZOD_4, [[register(REFINED), EMPTY]], 'zod/v3'),
  ...sdk('1.23.0', ZOD_4, [
    [tool(SHAPE), KEPT],
    [register(DATE), INEXPRESSIBLE],
  ]),
  ...sdk('1.27.1', ZOD_4, [
    [tool(OBJECT), EMPTY],
    [tool(JSON_SCHEMA), EMPTY],
    [register(JSON_SCHEMA), EMPTY],
  ]),
  ...sdk('1.28.0', ZOD_4, [
    [tool(OBJECT), NOT_ZOD],
    [tool(JSON_SCHEMA), NOT_ZOD],
    [register(JSON_SCHEMA), NOT_ZOD],
  ]),
  ...sdk(LATEST, ZOD_3, [
    [register(DATE), KEPT],
    [register(REFINED), EMPTY],
    [tool(`${REFINED}.shape`), EMPTY],
    [tool(`${REFINED}.innerType().shape`), KEPT],
    [tool(`${REFINED}._def.schema.shape`), KEPT],
    [register(`{ ...${REFINED}.shape, pier: z.number() }`), 'book(pier)'],
  ]),
  ...sdk(LATEST, ZOD_3, [[register(DATE), INEXPRESSIBLE]], 'zod/v4'),
  ...sdk(LATEST, ZOD_4, [
    [register(REFINED), KEPT],
    [tool(`${REFINED}.shape`), KEPT],
    [register(TRANSFORMED), EMPTY],
    [register(`${OBJECT}.optional()`), EMPTY],
    [register(`z.preprocess(Object, ${OBJECT})`), EMPTY],
    [register(UNION), EMPTY],
    [register('{ port: z.string().transform(Number) }'), KEPT],
    [register('{ port: z.string().pipe(z.coerce.date()) }'), KEPT],
    [register(`z.object({ port: z.string(), due: z.date() }).omit({ due: true })`), KEPT],
    [register('{ port: z.string().transform(Number) }', 'outputSchema'), INEXPRESSIBLE],
    [register('{ port: z.string().transform(Number).pipe(z.number()) }', 'outputSchema'), EMPTY],
    ...INEXPRESSIBLE_TYPES.map((type): Row => [register(`{ port: ${type} }`), INEXPRESSIBLE]),
  ]),
  ...sdk(LATEST, '4.3.6', [[register('{ port: z.record(z.string()) }'), /reading '_zod'/]]),
  ...sdk(LATEST, '4.4.0', [[register('{ port: z.record(z.string()) }'), KEPT]]),
  ...server([
    [register(SHAPE), KEPT],
    [register(TRANSFORMED), KEPT],
    [register(`fromJsonSchema(${JSON_SCHEMA})`), KEPT],
    [register(JSON_SCHEMA), /Standard Schema/],
    [register(`z.object(${DATE})`), INEXPRESSIBLE],
  ]),
  ...server(
    [
      [register(SHAPE), /zod/i],
      [register(OBJECT), /zod 3/i],
    ],
    'zod/v3',
  ),
  ...listed(ZOD_3, [
    [`zodToJsonSchema(${REFINED})`, KEPT],
    [`zodToJsonSchema(${OBJECT}, 'Trip')`, UNTYPED],
    [`zodToJsonSchema(${OBJECT}, 'Trip').definitions.Trip`, KEPT],
    [`zodToJsonSchema(${UNION})`, UNTYPED],
    [OBJECT, UNTYPED],
    [SHAPE, UNTYPED],
  ]),
  ...listed(ZOD_4, [
    [`zodToJsonSchema(${OBJECT})`, UNTYPED],
    [`{ ...zodToJsonSchema(${OBJECT}), type: 'object' }`, EMPTY],
    [`z.toJSONSchema(z.object(${DATE}))`, INEXPRESSIBLE],
    [`z.toJSONSchema(z.object(${DATE}), { unrepresentable: 'any' })`, KEPT],
    [`z.toJSONSchema(${TRANSFORMED})`, INEXPRESSIBLE],
    [`z.toJSONSchema(${TRANSFORMED}, { io: 'input' })`, KEPT],
    [OBJECT, EMPTY],
  ]),
  ...valibot(pinned(LATEST, ZOD_4), listHandler, [
    [`toJsonSchema(${VALIBOT_DATE})`, UNCONVERTED],
    [`toJsonSchema(${VALIBOT_DATE}, { errorMode: 'ignore' })`, KEPT],
    ...UNCONVERTED_TYPES.map((type): Row => [`toJsonSchema(v.object({ port: ${type} }))`, UNCONVERTED]),
  ]),
  ...valibot({ '@modelcontextprotocol/server': '2.6.0', zod: ZOD_4 }, secondMajor, [
    [register(`toStandardJsonSchema(${VALIBOT_DATE})`), UNCONVERTED],
  ]),
  ...listed('4.0.17', [[OBJECT, UNTYPED]]),
  ...listed('4.1.0', [[OBJECT, EMPTY]]),
  // The older FastMCP does not start on the newest SDK.
  ...[
    { fastmcp: '3.3.0', [SDK]: '1.20.2' },
    { fastmcp: '4.20.16', [SDK]: LATEST },
  ].flatMap((packages) =>
    cases(
      'node',
      { ...packages, zod: ZOD_4 },
      fastMcp,
      [
        [`z.object(${DATE})`, INEXPRESSIBLE],
        [OBJECT, KEPT],
      ],
      'zod',
    ),
  ),
  ...ai(
    '4.3.19',
    [
      [`parameters: ${OBJECT}`, KEPT],
      [`inputSchema: ${OBJECT}`, NOT_A_SHAPE],
      [`parameters: ${SHAPE}`, NOT_A_SHAPE],
    ],
    'zod',
  ),
  ...ai('4.3.19', [[`parameters: ${OBJECT}`, EMPTY]], 'zod/v4'),
  ...ai(
    '5.0.0',
    [
      [`parameters: ${OBJECT}`, EMPTY],
      [`inputSchema: ${OBJECT}`, KEPT],
      [`inputSchema: jsonSchema(${JSON_SCHEMA})`, KEPT],
      [`inputSchema: ${JSON_SCHEMA}`, NOT_A_SHAPE],
      [`inputSchema: z.object(${DATE})`, INEXPRESSIBLE],
    ],
    'zod/v4',
  ),
];
