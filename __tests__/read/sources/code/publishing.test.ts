import { describe, expect, test } from '@jest/globals';
import { filesOf, signatureOf } from '../../../../conformance/publishing/case.ts';
import { GO } from '../../../../conformance/publishing/go.ts';
import { PYTHON } from '../../../../conformance/publishing/python.ts';
import { TYPESCRIPT } from '../../../../conformance/publishing/typescript.ts';
import { FATAL_EFFECTS } from '../../../../src/model/publish-fault.ts';
import { reviewOf } from '../../../support/review.ts';
import { readSource } from '../../../support/source.ts';

type Files = Record<string, string>;

/** Each tool's signature, followed by the effects of its faults. One that is not certain has a question mark. */
async function published(files: Files) {
  const { tools, agents } = await readSource(files);
  return [...tools, ...agents.flatMap((agent) => agent.tools)].map((tool) =>
    [
      signatureOf(tool),
      ...(tool.publishFaults ?? []).map(({ effect, certain }) => (certain ? effect : `${effect}?`)),
      ...Object.keys(tool.variants ?? {}),
    ].join(' '),
  );
}

// The conformance suite holds these outcomes against the real packages. Go's `any` fails in a client, and is below.
const CASES = [...TYPESCRIPT, ...PYTHON, ...GO].filter(({ title }) => !title.endsWith('any `json:"port"`'));

test.each(CASES)('$title', async (one) => {
  const [tool, ...others] = await published(filesOf(one));
  const [, signature, effects] = /^(.*\))(.*)$/.exec(tool);
  const fails = effects.split(' ').some((effect) => FATAL_EFFECTS.has(effect));
  expect([fails ? 'fails' : signature, ...others]).toEqual([
    typeof one.outcome === 'string' ? one.outcome : 'fails',
  ]);
});

test.each(CASES.filter(({ required }) => required))('$title requires its fields', async (one) => {
  expect((await readSource(filesOf(one))).tools[0].inputSchema.required).toEqual(one.required);
});

const SDK = '@modelcontextprotocol/sdk';
const manifest = (dependencies: Files, name = 'ferry') => JSON.stringify({ name, dependencies });
const pinned = (zod: string, sdk = '1.32.3') => ({ 'package.json': manifest({ [SDK]: sdk, zod }) });
const server = (code: string) => `import { McpServer } from '${SDK}/server/mcp.js';
import { z } from 'zod';
const server = new McpServer({ name: 'ferry', version: '1' });
${code}`;
const booking = (schema: string) =>
  server(`server.registerTool('book', {
  description: 'Book a crossing.',
  inputSchema: ${schema},
}, done);`);
const DATED = booking('{ port: z.string(),\n day: z.date() }');

describe('the version of Zod', () => {
  const LOCKS: Record<string, (own: string, other: string) => string> = {
    'package-lock.json': (own, other) =>
      JSON.stringify(
        {
          packages: {
            'node_modules/zod': { version: other },
            'apps/ferry/node_modules/zod': { version: own },
          },
        },
        null,
        2,
      ),
    'pnpm-lock.yaml': (own, other) => `lockfileVersion: '9.0'

importers:

  .:
    dependencies:
      zod:
        specifier: ${other}
        version: ${other}

  apps/ferry:
    dependencies:
      '${SDK}':
        specifier: 1.32.3
        version: 1.32.3(zod@${own})
      zod:
        specifier: '>=3'
        version: ${own}

packages:

  zod@${other}: {}
`,
    'yarn.lock': (own, other) =>
      `zod@${other}:\n  version "${other}"\n\n"zod@npm:*, zod@npm:>=3":\n  version: ${own}\n`,
    'bun.lock': (own, other) =>
      `{ "packages": {\n"zod": ["zod@${other}", "", {}],\n"ferry/zod": ["zod@${own}", "", {}],\n} }`,
  };
  const app = {
    'apps/ferry/package.json': manifest({ [SDK]: '1.32.3', zod: '>=3' }),
    'apps/ferry/main.js': DATED,
  };

  test.each(Object.keys(LOCKS))("is the package's own in %s", async (lock) => {
    const withLock = (own: string, other: string) => ({
      ...app,
      [lock]: LOCKS[lock](own, other).replaceAll('\n', '\r\n'),
    });
    expect(await published(withLock('4.1.0', '3.25.0'))).toEqual(['book(port, day) list']);
    expect(await published(withLock('3.25.0', '4.1.0'))).toEqual(['book(port, day)']);
    expect((await readSource(withLock('3.25.0', '4.1.0'))).dependsOn).toContain(lock);
  });

  test.each([
    ['^4.1.0', ' list'],
    ['^3.25.0', ''],
    ['^3.25 || ^4', ' list?'],
    ['catalog:', ' list?'],
  ])('is any that %s allows, with no lockfile', async (range, effect) => {
    expect(await published({ ...pinned(range), 'main.js': DATED })).toEqual([`book(port, day)${effect}`]);
  });

  test('is in doubt when the lockfile and the manifest disagree', async () => {
    const files = {
      ...pinned('^4.1.0'),
      'yarn.lock': 'zod@^3.25.0:\n  version "3.25.76"\n',
      'main.js': DATED,
    };
    expect(await published(files)).toEqual(['book(port, day) list?']);
  });
});

describe('the version of a Python package', () => {
  const main = 'from fastmcp import FastMCP\napp = FastMCP()\n@app.tool\ndef book(port: str):\n    "Book."\n';
  test.each([
    ['requirements.txt', 'fastmcp[cli]~=2.5.0  # for now\n', ' start'],
    ['requirements.txt', '# fastmcp==2.5.0\nfastmcp~=2.5\n', ''],
    ['requirements.txt', 'fastmcp==2.6.*\n', ' start'],
    [
      'pyproject.toml',
      'keywords = [\n"fastmcp",\n]\ndependencies = ["fastmcp>=2.3,<2.7", "httpx>=3"]',
      ' start',
    ],
    ['pyproject.toml', 'dependencies = ["fastmcp>=2.3", "httpx<1"]', ''],
    ['pyproject.toml', 'fastmcp = { version = "~2.4", extras = [] }', ' start'],
    ['pyproject.toml', 'fastmcp = "^2.4"', ''],
    ['uv.lock', '[[package]]\nname = "fastmcp"\nversion = "2.5.1"\n', ' start'],
    ['poetry.lock', '[[package]]\nname = "fastmcp"\nversion = "2.13.0.2"\n', ''],
  ])('%s: %j', async (file, text, effect) => {
    expect(await published({ [file]: text, 'app/main.py': main })).toEqual([`book(port)${effect}`]);
  });
});

describe('a fault is found through', () => {
  test('CommonJS, another file and a server that is passed in', async () => {
    const files = {
      ...pinned('3.25.76'),
      'main.js': `const { McpServer: Host } = require('${SDK}/server/mcp.js');
require('./tools.js').register(new Host({ name: 'ferry' }));`,
      'tools.js': `const { Trip } = require('./trip.js');
exports.register = (host) => host.tool('book', 'Book a crossing.', Trip.shape, done);`,
      'trip.js': `const { z } = require('zod');\nexports.Trip = z.object({ port: z.string() }).superRefine(check);`,
    };
    expect(await published(files)).toEqual(['book() emptied']);
  });

  test('a list of definitions', async () => {
    const main =
      server(`const TOOLS = [{ name: 'book', description: 'Book a crossing.', inputSchema: z.object({ port: z.string() }).readonly() }];
for (const { name, ...config } of TOOLS) server.registerTool(name, config, done);`);
    expect(await published({ ...pinned('4.6.7'), 'main.ts': main })).toEqual(['book() emptied']);
  });

  test('a list handler that is a method, and answers in two ways', async () => {
    const main = `import { Server } from '${SDK}/server/index.js';
import { ListToolsRequestSchema } from '${SDK}/types.js';
import { z } from 'zod';
const BOOK = { name: 'book', description: 'Book a crossing.', inputSchema: { port: z.string() } };
export class Ferry {
  constructor() {
    this.server = new Server({ name: 'ferry' });
    this.server.setRequestHandler(ListToolsRequestSchema, this.list.bind(this));
  }
  async list() {
    if (process.env.CLOSED) return { tools: [] };
    return { tools: [BOOK] };
  }
}`;
    expect(await published({ ...pinned('4.6.7'), 'main.ts': main })).toEqual(['book(port) list']);
  });

  test('a list handler that maps definitions', async () => {
    const main = (convert: string) => `import { Server } from '${SDK}/server/index.js';
import { ListToolsRequestSchema } from '${SDK}/types.js';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { z } from 'zod';
const tools = [];
new Server({}).setRequestHandler(ListToolsRequestSchema, () => ({
  tools: tools.map((tool) => ({ ...tool, inputSchema: ${convert}(tool.inputSchema) })),
}));
tools.push({ name: 'book', description: 'Book a crossing.', inputSchema: z.object({ port: z.string() }) });`;
    expect(await published({ ...pinned('3.25.76'), 'main.ts': main('') })).toEqual(['book(port) list']);
    expect(await published({ ...pinned('3.25.76'), 'main.ts': main('zodToJsonSchema') })).toEqual([
      'book(port)',
    ]);
    expect(await published({ ...pinned('4.6.7'), 'main.ts': main('zodToJsonSchema') })).toEqual([
      'book() list',
    ]);
  });
});

describe('working code keeps its parameters and is not stopped', () => {
  const TRIP = 'const Trip = z.object({ port: z.string() }).transform(trim);\n';
  const listing = (convert: string) =>
    server(`import { zodToJsonSchema } from 'zod-to-json-schema';
function convert(type) { ${convert} }
export const tools = [{ name: 'book', description: 'Book.', inputSchema: convert(z.object({ port: z.date() })) }];`);

  test.each([
    [
      'a subclass',
      booking('z.object({ port: z.string() }).readonly()').replace(
        'new McpServer',
        'new (class extends McpServer {})',
      ),
      ' emptied?',
    ],
    [
      'a fallback for the shape',
      server(`${TRIP}server.tool('book', 'Book.', Trip.shape ?? Trip.def.in.shape, done);`),
      '',
    ],
    [
      'a listing of its own',
      `${booking('z.object({ port: z.date() }).transform(trim)')}\nserver.server.setRequestHandler('tools/list', list);`,
      '',
    ],
    [
      "another package's server",
      booking('{ port: z.date() }').replace(`${SDK}/server/mcp.js`, 'own-mcp'),
      '',
    ],
    ["another package's `z`", booking('{ port: z.date() }').replace("'zod'", "'schemas'"), ''],
    [
      'a method that is chosen by the schema',
      server(`function add(name, description, schema) {
  if (isShape(schema)) server.tool(name, description, schema, done);
  else server.registerTool(name, { description, inputSchema: schema }, done);
}
add('book', 'Book.', z.object({ port: z.string() }));`),
      '',
    ],
    [
      'a converter that is chosen by the schema',
      listing('return isOld(type) ? zodToJsonSchema(type) : own(type);'),
      '',
    ],
    [
      'a caught conversion',
      listing('try { return z.toJSONSchema(type); } catch { return own(type); }'),
      ' list?',
    ],
  ])('%s', async (_, main, effect) => {
    expect(await published({ ...pinned('4.6.7'), 'main.ts': main })).toEqual([`book(port)${effect}`]);
  });
});

describe('a date on a route that cannot be followed', () => {
  const HOST = { 'host.ts': server('export default server;') };
  const TRIP = "description: 'Book a crossing.', inputSchema: z.object({ port: z.date() })";
  const DEFINED = `import { z } from 'zod';\nexport const tools = [{ name: 'book', ${TRIP}, handler() {} }];`;
  const listing = (options: string) => `import { Server } from '${SDK}/server/index.js';
import { z } from 'zod';
export function serve(load) {
  new Server({}).setRequestHandler('tools/list', async () => ({
    tools: (await load()).map((tool) => ({ ...tool, inputSchema: z.toJSONSchema(tool.inputSchema, ${options}) })),
  }));
}`;
  const ROUTES: Record<string, Files> = {
    'a context that is passed in': {
      ...HOST,
      'tools.ts': `import { z } from 'zod';\nexport const add = (context) => context.registerTool('book', { ${TRIP} }, done);`,
    },
    'a class that registers itself': {
      ...HOST,
      'base.ts': `export class ToolBase {
  register(app) { app.mcp.registerTool(this.name, { description: this.description, inputSchema: this.schema() }, done); }
}`,
      'book.ts': `import { z } from 'zod';
import { ToolBase } from './base.ts';
export class BookTool extends ToolBase { name = 'book'; description = 'Book a crossing.'; argsShape = { port: z.date() }; }`,
    },
    "an adapter's callback": {
      'route.ts': `import { createMcpHandler } from 'mcp-handler';
import { z } from 'zod';
export const POST = createMcpHandler((host) => { host.registerTool('book', { ${TRIP} }, done); });`,
    },
    'a list handler that loads its tools': { 'tools.ts': DEFINED, 'serve.ts': listing('{}') },
  };

  test.each(Object.keys(ROUTES))('is in doubt with %s, and only in Zod 4', async (route) => {
    expect(await published({ ...pinned('4.6.7'), ...ROUTES[route] })).toEqual(['book(port) list?']);
    expect(await published({ ...pinned('3.25.76'), ...ROUTES[route] })).toEqual(['book(port)']);
  });

  test.each<[string, Files]>([
    ['nothing converts it', {}],
    ['the server is given no unknown tool', HOST],
    ['the conversion puts up with it', { 'serve.ts': listing("{ unrepresentable: 'any' }") }],
  ])('is no fault if %s', async (_, files) => {
    expect(await published({ ...pinned('4.6.7'), 'tools.ts': DEFINED, ...files })).toEqual(['book(port)']);
  });
});

describe('a recursive Python alias', () => {
  const toolWith = async (aliases: string) => {
    const main = `from typing import TYPE_CHECKING, Union
from mcp.server.fastmcp import FastMCP
app = FastMCP()
${aliases}
@app.tool()
def book(port: str, cargo: Cargo) -> Cargo:
    "Book a crossing."
`;
    return (await readSource({ 'main.py': main })).tools[0];
  };

  test.each([
    'Cargo = Union[str, list["Cargo"], dict[str, "Cargo"]]',
    'Crate = list["Cargo"]\nCargo = Union[str, Crate]',
    'type Cargo = str | list[Cargo]',
  ])('costs only its own parameter: %j', async (aliases) => {
    const { inputSchema, unresolved } = await toolWith(aliases);
    expect(inputSchema).toMatchObject({
      properties: { port: { type: 'string' } },
      required: ['port', 'cargo'],
    });
    expect([...new Set(unresolved.map(({ path }) => path[2]))]).toEqual(['cargo']);
  });

  test('gives way to what runs in place of `TYPE_CHECKING`', async () => {
    const tool = await toolWith('if TYPE_CHECKING:\n    Cargo = list["Cargo"]\nelse:\n    Cargo = int');
    expect(tool.inputSchema.properties).toMatchObject({ cargo: { type: 'integer' } });
  });
});

describe('a Python decorator', () => {
  const WRAPPER = '    def wrapper(*args, **kwargs):\n        return func(*args, **kwargs)\n';
  const program = (body: string, decorators = '@app.tool()\n@timed') => ({
    'requirements.txt': 'mcp==1.28.1\n',
    'timing.py': `import functools, inspect, tracing\ndef timed(func):\n${body}\n`,
    'main.py': `from mcp.server.fastmcp import FastMCP
from timing import timed
app = FastMCP()
${decorators}
async def book(port: str):
    "Book a crossing."
`,
  });

  test.each([
    ['update_wrapper', `${WRAPPER}    return functools.update_wrapper(wrapper, func)`],
    ['wraps by hand', `${WRAPPER}    return functools.wraps(func)(wrapper)`],
    ["a dependency's wraps", `    @tracing.wraps(func)\n${WRAPPER}    return wrapper`],
    [
      'a signature that is set',
      `${WRAPPER}    wrapper.__signature__ = inspect.signature(func)\n    return wrapper`,
    ],
    ['the function itself', '    return func'],
  ])('keeps the tool with %s', async (_, body) => {
    expect(await published(program(body))).toEqual(['book(port)']);
  });

  test.each([
    ['agents import function_tool', 'function_tool'],
    ['langchain_core.tools import tool', 'tool'],
  ])('hides the function from %s', async (imported, decorator) => {
    const files = program(`${WRAPPER}    return wrapper`, `from ${imported}\n@${decorator}\n@timed`);
    expect(await published(files)).toEqual(['wrapper()']);
  });

  test('above the registration changes nothing', async () => {
    expect(await published(program(`${WRAPPER}    return wrapper`, '@timed\n@app.tool()'))).toEqual([
      'book(port)',
    ]);
  });

  test('that copies only the name loses the parameters', async () => {
    const body = `${WRAPPER}    wrapper.__name__ = func.__name__\n    return wrapper`;
    expect(await published(program(body))).toEqual(['book(args, kwargs) distorted']);
  });

  test('with two wrappers publishes the one for a coroutine', async () => {
    const waiting = WRAPPER.replace('def wrapper', 'async def waiting');
    const body = `${WRAPPER}${waiting}    return waiting if inspect.iscoroutinefunction(func) else wrapper`;
    expect(await published(program(body))).toEqual(['waiting(args, kwargs) distorted']);
  });
});

describe('a review', () => {
  const failures = ({ findings }: Awaited<ReturnType<typeof reviewOf>>) =>
    findings.filter(({ rule }) => rule === 'publish-failure');

  test('stops an upgrade that breaks a tool which nobody edited', async () => {
    const review = await reviewOf({ ...pinned('3.25.76'), 'main.js': DATED }, pinned('4.6.7'));
    expect([review.verdict, review.changes]).toEqual(['fail', []]);
    expect(failures(review)).toMatchObject([
      {
        severity: 'error',
        file: 'main.js',
        line: 7,
        message: expect.stringContaining('`book.day` uses `z.date()`'),
      },
    ]);
  });

  test('only warns when the version is not known', async () => {
    const review = await reviewOf({ 'main.js': booking('{ port: z.string() }') }, { 'main.js': DATED });
    expect([review.verdict, failures(review).map(({ severity }) => severity)]).toEqual(['pass', ['warning']]);
  });

  test('does not stop for a fault that the base had', async () => {
    const base = { ...pinned('4.6.7'), 'main.js': DATED };
    const review = await reviewOf(base, { 'main.js': DATED.replace('a crossing', 'a ferry crossing') });
    expect([review.verdict, failures(review).map(({ state }) => state)]).toEqual(['pass', ['existing']]);
  });

  test('has nothing to say of an upgrade that changes nothing', async () => {
    const base = { ...pinned('3.25.76'), 'main.js': booking('{ port: z.string() }') };
    expect((await reviewOf(base, pinned('4.6.7'))).review.subject).toBe('nothing');
  });

  test('shows lost parameters as removed, and says why', async () => {
    const base = { ...pinned('3.25.76'), 'main.js': booking('z.object({ port: z.string() })') };
    const review = await reviewOf(base, {
      'main.js': booking('z.object({ port: z.string() }).refine(check)'),
    });
    expect(review.findings.map(({ rule }) => rule)).toContain('breaking-change');
    expect(failures(review)).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('`refine()`') },
    ]);
  });

  test('takes a tuple as valid', async () => {
    const base = { ...pinned('3.25.76'), 'main.js': booking('{}') };
    const head = { 'main.js': booking('{ at: z.tuple([z.number(), z.number()]).optional() }') };
    expect((await reviewOf(base, head)).verdict).toBe('pass');
    expect((await readSource(head)).tools[0].inputSchema.properties).toEqual({
      at: { type: 'array', prefixItems: [{ type: 'number' }, { type: 'number' }], minItems: 2, maxItems: 2 },
    });
  });

  test('warns of a Go field of type `any`, unless it is described', async () => {
    const [described, plain] = GO.filter(({ title }) => title.includes('Port any')).map(filesOf);
    const incompatible = async (base: Files, head: Files) =>
      (await reviewOf(base, head)).findings.filter(({ rule }) => rule === 'provider-incompatible');
    expect(await incompatible(described, plain)).toMatchObject([{ severity: 'warning', state: 'new' }]);
    expect(await incompatible(plain, described)).toEqual([]);
  });
});
