import { describe, expect, test } from '@jest/globals';
import { NO_INPUT, descriptionsIn, readSource, toolsIn } from '../../../support/source.ts';

const described = (expression: string, before = '') =>
  `${before}\nserver.tool('ping', ${expression}, {}, run);`;

describe('text', () => {
  test.each([
    ['a sum', `'Ping ' + "a " + \`host\``, ''],
    ['a join', `['Ping', 'a', 'host'].join(' ')`, ''],
    [
      'a template',
      '`Ping ${what.article} ${what["noun"]}`',
      `const what = { article: 'a', noun: 'host' } as const;`,
    ],
    [
      'a dedenting tag',
      'dedent`\n    Ping a ${noun}\n  `',
      `import dedent from 'dedent'; const noun = 'host';`,
    ],
    ['an enum', '`Ping a ${Thing.Host}`', `enum Thing { Host = 'host' }`],
    [
      'a hoisted helper',
      `about('host')`,
      `function about(noun, verb = 'Ping') { return verb + ' a ' + noun; }`,
    ],
    [
      'a loop',
      'words.trim()',
      `let words = ''; for (const word of ['Ping', 'a', 'host']) words += word + ' ';`,
    ],
    [
      'a switch',
      'pick(2)',
      `function pick(n) { switch (n) { case 1: return 'No'; case 2: case 3: return 'Ping a host'; } }`,
    ],
    ['destructuring', 'text', `const { a: [, text], ...rest } = { a: [0, 'Ping a host'], b: 1 };`],
    [
      'a getter',
      'new Ping().text',
      `class Base { get text() { return this.verb + ' a host'; } } class Ping extends Base { verb = 'Ping'; }`,
    ],
    ['a namespace', 'Words.ping', `namespace Words { export const ping = 'Ping a host'; }`],
    ['a translation', `t('PING', 'Ping a host')`, ''],
    ['a replacement', `'Ping  a\\n host'.replace(/\\s+/g, ' ')`, ''],
  ])('from %s', async (_, expression, before) => {
    expect(await toolsIn({ 'server.ts': described(expression, before) })).toEqual([
      { name: 'ping', description: 'Ping a host', inputSchema: NO_INPUT, unresolved: [] },
    ]);
  });
});

describe('imports', () => {
  const WORDS = `export const TEXT = 'Ping a host';`;
  test.each<[string, string, Record<string, string>]>([
    ['a compiled name', `import { TEXT } from './words.js';`, { 'src/words.ts': WORDS }],
    [
      'a barrel',
      `import { TEXT } from './all';`,
      { 'src/all/index.ts': `export * from './words';`, 'src/all/words.ts': WORDS },
    ],
    [
      'a renamed default',
      `import TEXT from './all';`,
      { 'src/all.ts': `export { TEXT as default } from './words';`, 'src/words.ts': WORDS },
    ],
    [
      'an alias of an extended config',
      `import { TEXT } from '@/words';`,
      {
        'tsconfig.json': '{ "extends": "./base" }',
        'base.json': '{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
        'lib/words.ts': WORDS,
      },
    ],
    [
      'a workspace package',
      `import { TEXT } from '@acme/words';`,
      {
        'packages/words/package.json': '{ "name": "@acme/words", "main": "dist/index.js" }',
        'packages/words/src/index.ts': WORDS,
      },
    ],
    [
      'CommonJS',
      `const { TEXT } = require('./words');`,
      { 'src/words.js': `module.exports = { TEXT: 'Ping a host' };` },
    ],
    [
      'JSON',
      `import all from './words.json'; const TEXT = all.ping;`,
      { 'src/words.json': '{ "ping": "Ping a host" }' },
    ],
    [
      'a file beside it',
      `import { readFileSync } from 'node:fs'; const TEXT = readFileSync(new URL('./ping.md', import.meta.url), 'utf8');`,
      { 'src/ping.md': 'Ping a host' },
    ],
  ])('through %s', async (_, imports, files) => {
    expect(await descriptionsIn({ 'src/server.ts': described('TEXT', imports), ...files })).toEqual([
      ['ping', 'Ping a host'],
    ]);
  });
});

describe('in-house wrappers', () => {
  test('a helper in another file gives one tool a call, at the call', async () => {
    const { tools } = await readSource({
      'add.ts': `export function offer(server, name, text) { server.registerTool('net_' + name, { description: text + ' Fast.' }, run); }`,
      'mcp.ts': `import { offer } from './add';\nexport function start(mcp) {\n  offer(mcp, 'ping', 'Ping.');\n  offer(mcp, 'trace', 'Trace.');\n}`,
    });
    expect(tools.map(({ name, description, file, line }) => [name, description, file, line])).toEqual([
      ['net_ping', 'Ping. Fast.', 'mcp.ts', 3],
      ['net_trace', 'Trace. Fast.', 'mcp.ts', 4],
    ]);
  });

  test('an object that is declared, copied and registered is one tool', async () => {
    const source = `
      const defineTool = (definition) => ({ ...definition, enabled: true });
      const tools = [defineTool({ name: 'ping', description: 'Ping.', inputSchema: { type: 'object', properties: {} } })];
      for (const tool of tools) server.registerTool(tool.name, { ...tool, annotations: { readOnlyHint: true } }, run);`;
    expect(await toolsIn({ 'server.ts': source })).toEqual([
      {
        name: 'ping',
        description: 'Ping.',
        inputSchema: NO_INPUT,
        annotations: { readOnlyHint: true },
        unresolved: [],
      },
    ]);
  });

  test('a class is read without being used', async () => {
    const source = `import { z } from 'zod'; import { ToolBase } from 'elsewhere';
      export class Ping extends ToolBase { static toolName = 'ping'; description = 'Ping.'; argsShape = { host: z.string() }; }`;
    expect(await toolsIn({ 'ping.ts': source })).toEqual([
      {
        name: 'ping',
        description: 'Ping.',
        inputSchema: { type: 'object', properties: { host: { type: 'string' } }, required: ['host'] },
        unresolved: [],
      },
    ]);
  });

  test.each([
    [
      'a decorator',
      `class Net { @Tool({ name: 'ping', description: 'Ping.', parameters: z.object({ host: z.string() }) }) run() {} }`,
    ],
    [
      'fields with a type',
      `class Ping extends MCPTool { name = 'ping'; description = 'Ping.'; schema = { host: { type: z.string(), description: undefined } }; }`,
    ],
    ['a function by position', `export const ping = tool('ping', 'Ping.', { host: z.string() }, run);`],
    [
      'a Map',
      `for (const [name, config] of new Map([['ping', { description: 'Ping.', inputSchema: { host: z.string() } }]])) server.registerTool(name, config, run);`,
    ],
  ])('%s', async (_, source) => {
    const inputSchema = { type: 'object', properties: { host: { type: 'string' } }, required: ['host'] };
    expect(
      await toolsIn({
        'net.ts': `import { z } from 'zod'; import { Tool, MCPTool, tool } from 'elsewhere';\n${source}`,
      }),
    ).toEqual([{ name: 'ping', description: 'Ping.', inputSchema, unresolved: [] }]);
  });

  test('a map names the tools in it, from another file', async () => {
    expect(
      await descriptionsIn({
        'ping.ts': `import { tool } from 'ai'; export const make = (what) => tool({ description: 'Ping a ' + what, inputSchema: {} });`,
        'all.ts': `import { make } from './ping'; export const tools = { pingHost: make('host'), pingPort: make('port') };`,
      }),
    ).toEqual([
      ['pingHost', 'Ping a host'],
      ['pingPort', 'Ping a port'],
    ]);
  });
});

test("OpenAI's and Anthropic's plain objects", async () => {
  const source = `const schema = { type: 'object', properties: {} };
    export const tools = [
      { type: 'function', function: { name: 'chat', description: 'A.', parameters: schema, strict: true } },
      { type: 'function', name: 'responses', description: 'B.', parameters: schema },
      { name: 'messages', description: 'C.', input_schema: schema, input_examples: [{}], defer_loading: true },
    ];`;
  const common = { inputSchema: NO_INPUT, unresolved: [] };
  expect(await toolsIn({ 'tools.js': source })).toEqual([
    { name: 'chat', description: 'A.', strict: true, ...common },
    { name: 'responses', description: 'B.', ...common },
    { name: 'messages', description: 'C.', inputExamples: [{}], deferred: true, ...common },
  ]);
});

test('prompts, resources, response formats, comments and payloads are not tools', async () => {
  const source = `import { z } from 'zod';
    // server.tool('commented', 'Not real.', {}, run);
    server.registerPrompt('greet', { description: 'A prompt.', argsSchema: { who: z.string() } }, run);
    server.addPrompt({ name: 'menu', description: 'A prompt.', arguments: [{ name: 'guests' }] });
    server.addResource({ name: 'log', description: 'A resource.', uri: 'file:///log', schema: z.object({ a: z.string() }) });
    const format = { type: 'json_schema', json_schema: { name: 'answer', description: 'A format.', schema: { type: 'object' } } };
    server.tool('real', 'A tool.', {}, async () => ({ name: 'real', description: 'A payload.' }));`;
  expect(await descriptionsIn({ 'server.ts': source })).toEqual([['real', 'A tool.']]);
});

test('TypeBox', async () => {
  const source = `import { Type } from '@sinclair/typebox';
    api.registerTool({ name: 'ping', description: 'Ping.', parameters: Type.Object({ host: Type.String({ description: 'Its name' }), tries: Type.Optional(Type.Integer()) }) });`;
  expect((await toolsIn({ 'ping.ts': source })).map((tool) => tool.inputSchema)).toEqual([
    {
      type: 'object',
      properties: { host: { type: 'string', description: 'Its name' }, tries: { type: 'integer' } },
      required: ['host'],
    },
  ]);
});

test('every text has the span of its literal, in whichever file', async () => {
  const files = {
    'server.ts': `import { z } from 'zod'; import { MODES } from './modes';
      server.tool('ping', 'Ping ' + "a host", { mode: z.enum(MODES).describe(\`How ✓\`) }, run);`,
    'modes.ts': `// 😀\r\nexport const MODES = ['fast',\r\n 'slow'];`,
  };
  const [tool] = (await readSource(files)).tools;
  const texts = Object.entries(tool.spans).map(([path, { file, start, end, line }]) => [
    path,
    files[file].slice(start, end),
    line,
  ]);
  expect(texts).toEqual([
    ['/name', `'ping'`, 2],
    ['/description', '"a host"', 2],
    ['/inputSchema/properties/mode', 'mode', 2],
    ['/inputSchema/properties/mode/enum/0', `'fast'`, 2],
    ['/inputSchema/properties/mode/enum/1', `'slow'`, 3],
    ['/inputSchema/properties/mode/description', '`How ✓`', 2],
  ]);
});

test("Zod's `toJSONSchema` is read as a method too, and an error message is no bound", async () => {
  const [tool] = await toolsIn({
    'tools.ts': `import { z } from 'zod';
      const input = z.object({ hosts: z.array(z.string()).nonempty({ message: 'Name one.' }) });
      export const ping = { name: 'ping', description: 'Ping hosts', inputSchema: input.toJSONSchema({ io: 'input' }) };`,
  });
  expect(tool).toMatchObject({ inputSchema: { properties: { hosts: { minItems: 1 } } }, unresolved: [] });
});
