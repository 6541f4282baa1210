import { expect, test } from '@jest/globals';
import { descriptionsIn, toolsIn } from '../../../support/source.ts';

const goTool = (hint: string) => ({
  'main.go': `package main\n\nimport (\n\t"example.org/kit"\n\t"github.com/modelcontextprotocol/go-sdk/mcp"\n)\n
var ping = mcp.Tool{Name: "ping", Description: "Ping.", Annotations: &mcp.ToolAnnotations{DestructiveHint: ${hint}}}\n`,
});

test.each(['Ptr', 'ToPtr', 'BoolPtr', 'ToBoolPtr', 'To', 'Bool'])(
  "a dependency's %s gives a pointer to its argument",
  async (helper) => {
    const [tool] = await toolsIn(goTool(`kit.${helper}(false)`));
    expect([tool?.annotations, tool?.unresolved]).toEqual([{ destructiveHint: false }, []]);
  },
);

test.each(['StringPtr', 'ToInt64Ptr'])('so does %s, for another basic type', async (helper) => {
  const [tool] = await toolsIn(goTool(`kit.${helper}(1) == 1`));
  expect(tool?.annotations).toEqual({ destructiveHint: true });
});

test('a function that only ends in Ptr is unknown', async () => {
  const [tool] = await toolsIn(goTool('kit.IsPtr(false)'));
  expect(tool?.unresolved).toEqual([
    { path: ['annotations', 'destructiveHint'], source: 'kit.IsPtr(false)' },
  ]);
});

test('each key of a struct tag is read apart from the others', async () => {
  const source = `package main\n\nimport "github.com/modelcontextprotocol/go-sdk/mcp"\n
type Input struct {\n\tHost string \`xjson:"no" jsonschema:"Its \\"name\\"" json:"host,omitempty"\`\n}\n
func ping(ctx context.Context, in Input) (string, error) { return "", nil }\n
func add(s *mcp.Server) { mcp.AddTool(s, &mcp.Tool{Name: "ping", Description: "Ping."}, ping) }\n`;
  const [tool] = await toolsIn({ 'main.go': source });
  expect(tool?.inputSchema).toEqual({
    type: 'object',
    properties: { host: { type: 'string', description: 'Its "name"' } },
    additionalProperties: false,
  });
});

test.each(['argsShape', 'argumentsShape', 'paramsShape', 'parameters_shape'])(
  'a Zod shape under %s is the schema',
  async (field) => {
    const source = `import { z } from 'zod';
      export const ping = { name: 'ping', description: 'Ping.', ${field}: { host: z.string() } };`;
    const [tool] = await toolsIn({ 'tools.ts': source });
    expect(tool?.inputSchema.properties).toEqual({ host: { type: 'string' } });
  },
);

test("a tensor's inputShape makes no tool", async () => {
  const source = `const layer = { name: 'dense', description: 'A layer.', inputShape: [28, 28] };
    server.tool('ping', 'Ping.', {}, run);`;
  expect(await descriptionsIn({ 'main.ts': source })).toEqual([['ping', 'Ping.']]);
});

test('one tree has the meaning that its language gives it', async () => {
  const files = {
    'a.ts':
      "server.tool('js', `${[] ? 'full' : 'empty'} ${'aa'.replace('a', 'b')} ${true} ${['x', 1]}`, {}, run);",
    'b.py': `@server.tool(description=f"{'full' if [] else 'empty'} {'aa'.replace('a', 'b')} {True} {['x', 1]}")\ndef py(): ...\n`,
  };
  expect(await descriptionsIn(files)).toEqual([
    ['js', 'full ba true x,1'],
    ['py', "empty bb True ['x', 1]"],
  ]);
});
