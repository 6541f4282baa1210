import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { descriptionsIn } from '../../../support/source.ts';

/** Plain names, and names that suggest tools, handlers or work of another kind. */
const NAMES =
  `blend fold mk wording fetchRows describeIt buildSchema toolText makeServer registerAll handler execute
  run start logEntry withRetry promptFor resourceNote commandLine onError`.split(/\s+/);
const REMARKS = [
  'Keep this short.',
  'The tool that the agent calls, with its description: and parameters, as in server.tool("a", "b").',
  'module.exports = super; see @mcp.tool() and mcp.NewTool("ghost")',
  `Don't "quote" \`this\` { ( [`,
  'Ask the glaze room first. '.repeat(20),
];

interface Program {
  /** Each calls the next. */
  helpers: string[];
  isAsync: boolean;
  /** Whether the helpers register the tool, or only give its description. */
  registers: boolean;
}

const TEXT = 'Fires the kiln.';

/** `¶` marks each place where a comment may go. */
function typescript({ helpers, isAsync, registers }: Program) {
  const [prefix, wait] = isAsync ? ['async ', 'await '] : ['', ''];
  const last = registers ? `return app.tool(¶name, ¶text, {}, () => {});` : 'return text.trim();';
  const call = (name: string, args: string) => `${wait}${name}(¶${args})`;
  const functions = helpers.map((name, index) => {
    const next = helpers[index + 1];
    return `¶${prefix}function ${name}(app, name, text) {¶${next ? `return ${call(next, 'app, name, text')};` : last}}`;
  });
  const first = call(helpers[0], `app, 'fire', '${TEXT}'`);
  return `¶import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const app = new McpServer({ name: 'kiln' });
${functions.join('\n')}
${registers ? first : `app.registerTool(¶'fire', { ¶description: ¶${first} }, () => {})`};`;
}

function python({ helpers, isAsync, registers }: Program) {
  const [prefix, wait] = isAsync ? ['async ', 'await '] : ['', ''];
  const last = registers ? 'return app.add_tool(¶fire, name=name, description=text)' : 'return text.strip()';
  const functions = helpers.map((name, index) => {
    const next = helpers[index + 1];
    const body = next ? `return ${wait}${next}(¶app, name, text)` : last;
    return `¶${prefix}def ${name}(app, name, text):\n¶    ${body}\n`;
  });
  const first = `${wait}${helpers[0]}(¶app, "fire", "${TEXT}")`;
  return `¶from mcp.server.fastmcp import FastMCP
def fire():
    pass
${functions.join('')}
${prefix}def main():
    app = FastMCP("kiln")
    ${registers ? first : `app.add_tool(¶fire, description=${first})`}
`;
}

function go({ helpers, registers }: Program) {
  const register = (name: string, text: string) =>
    `app.AddTool(¶mcp.NewTool(¶${name}, mcp.WithDescription(¶${text})), nil)`;
  const last = `${registers ? register('name', 'text') : ''}\n\treturn text`;
  const functions = helpers.map((name, index) => {
    const next = helpers[index + 1];
    const body = next ? `return ${next}(¶app, name, text)` : last;
    return `¶func ${name}(app *server.MCPServer, name, text string) string {\n¶\t${body}\n}`;
  });
  const first = `${helpers[0]}(¶app, "fire", "${TEXT}")`;
  return `¶package main
import (
\t"github.com/mark3labs/mcp-go/mcp"
\t"github.com/mark3labs/mcp-go/server"
)
${functions.join('\n')}
func main() {
\tapp := server.NewMCPServer("kiln", "1")
\t${registers ? first : register('"fire"', first)}
}
`;
}

const programs = fc.record({
  helpers: fc.shuffledSubarray(NAMES, { minLength: 1, maxLength: 9 }),
  isAsync: fc.boolean(),
  registers: fc.boolean(),
});
const remarks = fc.array(fc.constantFrom('', ...REMARKS), { minLength: 1, maxLength: 7 });

test.each([
  ['kiln.ts', typescript, '//'],
  ['kiln.py', python, '#'],
  ['kiln.go', go, '//'],
])("what is read from %s depends on no comment and on no helper's name", async (file, write, mark) => {
  await fc.assert(
    fc.asyncProperty(programs, remarks, async (program, said) => {
      let count = 0;
      const source = write(program).replaceAll('¶', () => {
        const remark = said[count++ % said.length];
        return remark && `${mark} ${remark}\n`;
      });
      expect(await descriptionsIn({ [file]: source })).toEqual([['fire', TEXT]]);
    }),
    { seed: 12, numRuns: 60 },
  );
});
