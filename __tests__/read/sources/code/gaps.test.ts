import { describe, expect, test } from '@jest/globals';
import { readSource, toolsIn } from '../../../support/source.ts';

const ZOD = `import { z } from 'zod'; import { Id, KINDS, shared, render } from 'dependency';\n`;

describe('what cannot be worked out', () => {
  test.each([
    [
      'part of a text',
      '`Ping from ${os.hostname()}.`, {}',
      'Ping from ….',
      [[['description'], 'os.hostname()']],
    ],
    [
      'a text, with the constants that go into it',
      'render(TEXT), {}',
      '',
      [[['description'], 'render(TEXT), given "Ping."']],
    ],
    [
      'a default',
      `process.env.TEXT ?? 'Ping.', {}`,
      'Ping.',
      [[['description'], '"Ping." or process.env.TEXT, by process.env.TEXT']],
    ],
    ['a flag', `fast ? 'Fast.' : 'Slow.', {}`, 'Slow.', [[['description'], '"Slow." or "Fast.", by fast']]],
    [
      'an enum',
      'TEXT, { kind: z.enum(KINDS) }',
      'Ping.',
      [[['inputSchema', 'properties', 'kind', 'enum'], 'KINDS']],
    ],
    ['a spread', 'TEXT, { ...shared, a: z.string() }', 'Ping.', [[['inputSchema', 'properties'], 'shared']]],
  ])('%s is listed', async (_, args, description, unresolved) => {
    const [tool] = await toolsIn({
      'server.ts': `${ZOD}const TEXT = 'Ping.'; server.tool('ping', ${args}, run);`,
    });
    expect([tool.description, tool.unresolved.map(({ path, source }) => [path, source])]).toEqual([
      description,
      unresolved,
    ]);
  });

  test('a call that settles a flag for its own ends does not hide the other wording', async () => {
    const source = `${ZOD}const define = (flags) => ({ name: 'ping', description: flags?.fast ? 'Fast.' : 'Slow.', inputSchema: {} });
      const hint = 'Call ' + define().name;
      const tool = define(parseFlags());
      server.registerTool(tool.name, { description: tool.description, inputSchema: render(tool) }, run);`;
    const tools = await toolsIn({ 'server.ts': source });
    expect(tools.map(({ unresolved }) => unresolved)).toEqual([
      [{ path: ['description'], source: '"Slow." or "Fast.", by flags?.fast' }],
    ]);
  });

  test('a name that is wholly unknown gives a notice and no tool', async () => {
    const { tools, notices } = await readSource({
      'server.ts': `server.tool(process.env.NAME, 'Ping.', {}, run);`,
    });
    expect([tools, notices]).toEqual([
      [],
      ['A tool at `server.ts:1` is not checked: its name is known only at run time.'],
    ]);
  });

  test("a dependency's type keeps what is said of it here", async () => {
    const [tool] = await toolsIn({
      'server.ts': `${ZOD}server.tool('ping', 'Ping.', { id: Id.optional().describe('Which'), a: z.string() }, run);`,
    });
    expect([tool.inputSchema, tool.unresolved]).toEqual([
      {
        type: 'object',
        properties: { id: { description: 'Which' }, a: { type: 'string' } },
        required: ['a'],
      },
      [{ path: ['inputSchema', 'properties', 'id'], source: 'Id' }],
    ]);
  });
});

describe('one name declared twice', () => {
  const [first, second] = ['A', 'B'].map((text) => `server.tool('ping', '${text}', {}, run);`);
  const shown = async (body: string) =>
    (await toolsIn({ 'server.ts': `export function add(server, flag) {\n${body}\n}` })).map(
      ({ description, variants = {} }) => [
        description,
        Object.values(variants).map((variant) => variant.description),
      ],
    );

  test.each([`if (flag) ${first}\nelse ${second}`, `if (flag) { ${first}\nreturn; }\n${second}`])(
    'is a variant under a flag: %s',
    async (body) => {
      expect(await shown(body)).toEqual([['A', ['B']]]);
    },
  );

  test('is two tools on one server', async () => {
    expect(await shown(`${first}\n${second}`)).toEqual([
      ['A', []],
      ['B', []],
    ]);
  });

  test('is two tools in one list that goes on the wire', async () => {
    const entry = (text: string) =>
      `{ name: 'ping', description: '${text}', inputSchema: { type: 'object' } }`;
    const tools = await toolsIn({ 'tools.ts': `export const tools = [\n${entry('A')},\n${entry('B')}];` });
    expect(tools.map(({ description }) => description)).toEqual(['A', 'B']);
  });

  test('is two tools when one caller gives two files the same server', async () => {
    const tools = await toolsIn({
      'a.ts': `export function addFirst(server) { ${first} }`,
      'b.ts': `export function addSecond(server) { ${second} }`,
      'main.ts': `import { addFirst } from './a'; import { addSecond } from './b'; const mcp = make(); addFirst(mcp); addSecond(mcp);`,
    });
    expect(tools.map(({ description, variants }) => [description, variants])).toEqual([
      ['A', undefined],
      ['B', undefined],
    ]);
  });
});

describe('a syntax error', () => {
  test.each([
    ['server.ts', `server.tool('ping', 'Ping.', {}, run);\nconst = ;`],
    ['server.py', `@app.tool()\ndef ping(:\n    pass`],
    ['server.go', `package main\nvar ping = mcp.NewTool("ping", ]`],
  ])('in %s, which declares tools, is refused', async (file, source) => {
    await expect(readSource({ [file]: source })).rejects.toThrow(
      new RegExp(`^${file}:2: The file does not parse`),
    );
  });

  const server = `import { TEXT } from './words'; import { run } from './run'; server.tool('ping', TEXT, {}, run);`;

  test('in a file that a definition needs is refused', async () => {
    await expect(
      readSource({ 'server.ts': server, 'words.ts': `export const TEXT = 'Ping.` }),
    ).rejects.toThrow(/^words\.ts:1: /);
  });

  test("in a file that holds a tool's name is refused", async () => {
    const files = {
      'server.ts': `import { NAME } from './names'; server.tool(NAME, 'Ping.', {}, run);`,
      'names.ts': 'export const NAME = ;',
    };
    await expect(readSource(files)).rejects.toThrow(/^names\.ts:1: /);
  });

  test('in any other file is no matter', async () => {
    const files = {
      'server.ts': server,
      'words.ts': `export const TEXT = 'Ping.';`,
      'run.ts': 'export function run( {',
      'toolbar.py': 'def tool(:',
    };
    expect((await toolsIn(files)).map(({ description }) => description)).toEqual(['Ping.']);
  });
});

describe('limits', () => {
  const SAFE = { 'safe.ts': `server.tool('safe', 'Safe.', {}, run);` };
  const hostile = (before: string) => ({
    ...SAFE,
    'server.ts': `${before}\nserver.tool('ping', TEXT, {}, run);`,
  });
  const doubling = Array.from({ length: 60 }, (_, n) => `const t${n + 1} = t${n} + t${n};`).join('');
  const fanning = Array.from(
    { length: 30 },
    (_, n) => `const tool${n + 1} = () => [tool${n}(), tool${n}()];`,
  ).join('');

  test.each([
    [
      'an import cycle',
      {
        ...hostile(`import { TEXT } from './a';`),
        'a.ts': `export { TEXT } from './b';`,
        'b.ts': `export { TEXT } from './a';`,
      },
    ],
    ['a fan of calls', hostile(`const tool0 = () => 1; ${fanning} const TEXT = tool30().join();`)],
    ['recursion', hostile(`const again = () => again(); const TEXT = again();`)],
  ])('%s leaves the value unresolved', async (_, files) => {
    const tools = await toolsIn(files);
    expect(tools.map(({ name, unresolved }) => [name, unresolved.map(({ path }) => path)])).toEqual([
      ['safe', []],
      ['ping', [['description']]],
    ]);
  });

  test.each([
    ['a text that doubles', `const t0 = 'ha'; ${doubling}`, /server\.ts` was read only in part/],

    [
      'deep nesting',
      `const x = ${'['.repeat(50_000)}${']'.repeat(50_000)};`,
      /server\.ts` was not read: its code is nested too deeply/,
    ],
    [
      'a huge file',
      `// ${'x'.repeat(2_000_000)}`,
      /server\.ts` was not read\. It has more than 2,000,000 characters/,
    ],
  ])('%s ends with a notice, and other files are still read', async (_, before, notice) => {
    const { tools, notices } = await readSource(hostile(before));
    expect([tools[0].name, notices]).toEqual(['safe', [expect.stringMatching(notice)]]);
  });
});

test('names that objects inherit are ordinary names', async () => {
  const [tool] = await toolsIn({
    'server.ts': `${ZOD}server.tool('constructor', 'Ping.', { ['__proto__']: z.string(), toString: z.number() }, run);`,
  });
  expect([tool.name, Object.keys(tool.inputSchema.properties)]).toEqual([
    'constructor',
    ['__proto__', 'toString'],
  ]);
});
