import { describe, expect, test } from '@jest/globals';
import { reviewOf } from '../../support/review.ts';

/** A server with `read_heat`, which also registers what `tools` gives. `own` declares `fire`. */
const PROGRAMS = {
  Go: {
    file: 'main.go',
    own: 'mcp.NewTool("fire", mcp.WithDescription("Fires the kiln."))',
    either: (own: string) =>
      `if os.Getenv("OWN") == "1" {\n\t\treturn []mcp.Tool{${own}}\n\t}\n\treturn kit.All()`,
    both: (own: string) => `return append([]mcp.Tool{${own}}, kit.All()...)`,
    borrowed: 'return kit.All()',
    named: 'return []mcp.Tool{kit.FireTool()}',
    source: (tools: string, log: string) => `package main

import (
\t"log"
\t"os"
\t"example.com/kit"
\t"github.com/mark3labs/mcp-go/mcp"
\t"github.com/mark3labs/mcp-go/server"
)

func tools() []mcp.Tool {
\t${tools}
}

func main() {
\ts := server.NewMCPServer("kiln", "1")
\ts.AddTool(mcp.NewTool("read_heat", mcp.WithDescription("Reads the heat.")), nil)
\tlog.Print("${log}")
\tfor _, tool := range tools() {
\t\ts.AddTool(tool, nil)
\t}
}
`,
  },
  TypeScript: {
    file: 'main.ts',
    own: "{ name: 'fire', description: 'Fires the kiln.' }",
    either: (own: string) => `return process.env.OWN ? [${own}] : kit.all();`,
    both: (own: string) => `return [${own}, ...kit.all()];`,
    borrowed: 'return kit.all();',
    named: 'return [kit.fireTool()];',
    source: (
      tools: string,
      log: string,
    ) => `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as kit from 'kit';
function tools() {
  ${tools}
}
function main() {
  const server = new McpServer({ name: 'kiln', version: '1' });
  server.tool('read_heat', 'Reads the heat.', async () => heat());
  console.error('${log}');
  for (const tool of tools()) server.registerTool(tool.name, { description: tool.description }, async () => run());
}
main();
`,
  },
  Python: {
    file: 'main.py',
    own: '{"name": "fire", "description": "Fires the kiln."}',
    either: (own: string) => `return [${own}] if os.environ.get("OWN") else kit.all()`,
    both: (own: string) => `return [${own}, *kit.all()]`,
    borrowed: 'return kit.all()',
    named: 'return [kit.fire_tool()]',
    source: (tools: string, log: string) => `import os
import kit
from mcp.server.fastmcp import FastMCP
mcp = FastMCP("kiln")
@mcp.tool()
def read_heat():
    """Reads the heat."""
def run():
    pass
def tools():
    ${tools}
def main():
    print("${log}")
    for tool in tools():
        mcp.add_tool(run, name=tool["name"], description=tool["description"])
main()
`,
  },
};

describe.each(Object.entries(PROGRAMS))('a tool that leaves the source, in %s', (_, program) => {
  const { file, own, either, both, borrowed, named, source } = program;
  const review = (before: string, after: string, log = 'Starting') =>
    reviewOf({ [file]: source(before, log) }, { [file]: source(after, log) });

  test.each<[string, string, string, string?]>([
    ["it stood in for a dependency's tools", either(own), borrowed],
    ["the function that registers a dependency's tools still names it", both(own), borrowed, 'Adding fire'],
    ['a dependency now gives a tool that is called like it', both(own), named],
  ])('is unread if %s', async (_case, before, after, log) => {
    const { changes, unread } = await review(before, after, log);
    expect(changes).toEqual([]);
    expect(unread).toMatchObject([{ message: expect.stringContaining('`fire` may now come from') }]);
  });

  test("is removed if it only stood beside a dependency's tools", async () => {
    expect((await review(both(own), borrowed)).changes).toEqual(['removed fire']);
  });
});

test("a rename is seen where a struct's own string field names each tool", async () => {
  const source = (name: string) => ({
    'kit/tool.go': `package kit\n\nimport "github.com/mark3labs/mcp-go/mcp"\n
type Tool struct {\n\tname string\n\thelp string\n}\n
func New(name, help string) *Tool { return &Tool{name: name, help: help} }\n
func (t *Tool) Build() mcp.Tool { return mcp.NewTool(t.name, mcp.WithDescription(t.help)) }\n`,
    'main.go': `package main\n\nimport "example.org/kiln/kit"\n
func Fire() any { return kit.New("${name}", "Fires the kiln to a given heat.") }\n`,
    'go.mod': 'module example.org/kiln\n',
  });
  expect((await reviewOf(source('kiln.fire'), source('kiln_fire'))).changes).toEqual(['renamed kiln_fire']);
});
