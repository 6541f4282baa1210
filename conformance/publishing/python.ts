import type { Case } from './case.ts';

const DECORATORS = `
def timed(func):
    def wrapper(*args, **kwargs):
        return func(*args, **kwargs)
    return wrapper

def counted(func):
    @functools.wraps(func)
    def wrapper(*args, **kwargs):
        return func(*args, **kwargs)
    return wrapper
`;

const FUNCTIONS = {
  bare: '@server.tool\ndef book(port: str)',
  kwargs: '@server.tool()\ndef book(port: str, **extras)',
  underscore: '@server.tool()\ndef book(port: str, _seats: int = 1)',
  'no wraps': '@server.tool()\n@timed\ndef book(port: str)',
  wraps: '@server.tool()\n@counted\ndef book(port: str)',
};

const KEPT = 'book(port)';
const NOT_CALLED = /decorator was used incorrectly/;
const VARIADIC = /Functions with \*+(kw)?args are not supported/;

function cases(
  name: string,
  version: string,
  imported: string,
  outcomes: Partial<Record<keyof typeof FUNCTIONS, Case['outcome']>>,
  beside: Case['packages'] = {},
): Case[] {
  return Object.entries(outcomes).map(([kind, outcome]) => ({
    title: `${name} ${version}: ${kind}`,
    runs: 'python',
    packages: { [name]: version, ...beside },
    source: `import functools
from ${imported}
${DECORATORS}
server = ${imported.split(' ').at(-1)}("ferry")

${FUNCTIONS[kind as keyof typeof FUNCTIONS]}:
    """Book a crossing."""

server.run()
`,
    outcome,
  }));
}

const SDK = {
  bare: NOT_CALLED,
  kwargs: 'book(port, extras)',
  underscore: /cannot start with '_'/,
  'no wraps': 'wrapper(args, kwargs)',
};
const FASTMCP = 'fastmcp import FastMCP';

/** Several old versions of FastMCP cannot be imported with a later one. */
const OLD_PYDANTIC = { pydantic: '2.11.7', 'pydantic-core': '2.33.2' };

const MODEL_AS_SCHEMA: Case = {
  title: 'mcp 1.28.1: a model as the schema in a list handler',
  runs: 'python',
  packages: { mcp: '1.28.1' },
  source: `import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.types import Tool
from pydantic import BaseModel

class Trip(BaseModel):
    port: str

server = Server("ferry")

@server.list_tools()
async def list_tools():
    return [Tool(name="book", description="Book a crossing.", inputSchema=Trip)]

async def main():
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())

anyio.run(main)
`,
  outcome: /Input should be a valid dictionary/,
};

export const PYTHON: Case[] = [
  MODEL_AS_SCHEMA,
  ...cases('mcp', '1.28.1', 'mcp.server.fastmcp import FastMCP', { ...SDK, wraps: KEPT }),
  ...cases('mcp', '2.4.1', 'mcp.server.mcpserver import MCPServer', SDK),
  ...cases('fastmcp', '2.2.7', FASTMCP, { kwargs: SDK.kwargs }, OLD_PYDANTIC),
  ...cases('fastmcp', '2.2.8', FASTMCP, { kwargs: VARIADIC }),
  ...cases('fastmcp', '2.6.1', FASTMCP, { bare: NOT_CALLED }, OLD_PYDANTIC),
  ...cases('fastmcp', '2.7.0', FASTMCP, { bare: KEPT }, OLD_PYDANTIC),
  ...cases('fastmcp', '4.2.10', FASTMCP, { 'no wraps': VARIADIC, underscore: 'book(port, _seats)' }),
];
