import { expect, test } from '@jest/globals';
import { descriptionsIn, toolsIn } from '../../../support/source.ts';

const header = (sdk: string) =>
  `package main\n\nimport (\n\t"fmt"\n\t"strings"\n\t"example.com/app/words"\n\t"github.com/${sdk}/mcp"\n)\n\n`;
const OFFICIAL = header('modelcontextprotocol/go-sdk');

test.each([
  ['a sibling file', 'sibling'],
  ['another package', 'words.Ping'],
  ['Sprintf', 'fmt.Sprintf("%s a %v", "Ping", words.Noun())'],
  ['a join', 'strings.Join([]string{"Ping", `a`, "host"}, " ")'],
  ['a method', 'thing{noun: "host"}.describe()'],
  ['a builder in a loop', 'built()'],
  ['an embedded file', 'embedded'],
])('text from %s', async (_, expression) => {
  const files = {
    'go.mod': 'module example.com/app\n',
    'main.go': `${OFFICIAL}var ping = mcp.Tool{Name: "ping", Description: ${expression}}\n`,
    'ping.md': 'Ping a host',
    'other.go': `package main\n\nimport "strings"\n\nconst (\n\tsibling = "Ping a host"\n)\n\n//go:embed ping.md\nvar embedded string\n\ntype thing struct{ noun string }\n\nfunc (t thing) describe() string { return "Ping a " + t.noun }\n\nfunc built() string {\n\tvar b strings.Builder\n\tfor _, w := range []string{"Ping ", "a host"} {\n\t\tb.WriteString(w)\n\t}\n\treturn b.String()\n}\n`,
    'words/words.go':
      'package words\n\nvar Ping = "Ping a " + Noun()\n\nfunc Noun() string { return "host" }\n',
  };
  expect(await descriptionsIn(files)).toEqual([['ping', 'Ping a host']]);
});

test("a helper's handler gives the schema, by either kind of tag", async () => {
  const source = (
    tag: string,
  ) => `${OFFICIAL}type Input struct {\n\tHost string \`json:"host" jsonschema:"${tag}"\`\n\tSkip int \`json:"-"\`\n}\n
func ping(ctx context.Context, in Input) (string, error) { return "", nil }\n\nvar Ping = kit.MustTool("ping", "Ping.", ping)\n`;
  const schemas = await Promise.all(
    ['Its name', 'required,description=Its name'].map(
      async (tag) => (await toolsIn({ 'main.go': source(tag) }))[0].inputSchema,
    ),
  );
  const common = {
    type: 'object',
    properties: { host: { type: 'string', description: 'Its name' } },
    required: ['host'],
  };
  expect(schemas).toEqual([{ ...common, additionalProperties: false }, common]);
});

test('a schema that is changed after it is made, and returned with an error', async () => {
  const source = `${OFFICIAL}func base() (*jsonschema.Schema, error) {
	if broken() {
		return nil, fmt.Errorf("no")
	}
	return &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}, nil
}

func Ping() mcp.Tool {
	schema, _ := base()
	tool := mcp.Tool{Name: "ping", Description: "Ping.", InputSchema: schema}
	schema.Properties["host"] = &jsonschema.Schema{Type: "string"}
	schema.Required = []string{"host"}
	return tool
}
`;
  expect(await toolsIn({ 'main.go': source })).toEqual([
    {
      name: 'ping',
      description: 'Ping.',
      inputSchema: { type: 'object', properties: { host: { type: 'string' } }, required: ['host'] },
      unresolved: [],
    },
  ]);
});

test('a handler may be a method of a field of the receiver', async () => {
  const source = `${OFFICIAL}type Input struct {\n\tHost string \`json:"host"\`\n}\ntype Net struct{}\ntype App struct{ net *Net }\n
func (n *Net) ping(ctx context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, any, error) { return nil, nil, nil }\n
func (a *App) add(s *mcp.Server) { mcp.AddTool(s, &mcp.Tool{Name: "ping", Description: "Ping."}, a.net.ping) }\n`;
  const [{ inputSchema, unresolved }] = await toolsIn({ 'main.go': source });
  expect([inputSchema.properties, unresolved]).toEqual([{ host: { type: 'string' } }, []]);
});

test('an option from a dependency is unresolved, and the rest is read', async () => {
  const source = `${header('mark3labs/mcp-go')}var ping = mcp.NewTool("ping", mcp.WithDescription("Ping."), mcp.WithString("host", mcp.Required()), kit.Paging())\n`;
  const [tool] = await toolsIn({ 'main.go': source });
  expect([tool.inputSchema, tool.unresolved]).toEqual([
    { type: 'object', properties: { host: { type: 'string' } }, required: ['host'] },
    [{ path: ['inputSchema', 'properties'], source: 'kit.Paging()' }],
  ]);
});

test('what only passes a tool on, and a prompt, declare none', async () => {
  const source = `${OFFICIAL}func Register(s *mcp.Server, t *mcp.Tool) { s.AddTool(t, nil) }\n\nvar p = mcp.Prompt{Name: "plan", Description: "Plan."}\n`;
  expect(await toolsIn({ 'main.go': source })).toEqual([]);
});

const MCP_GO = header('mark3labs/mcp-go');
const propertiesOf = async (source: string) =>
  (await toolsIn({ 'main.go': source })).map(({ inputSchema, unresolved }) => [
    inputSchema.properties,
    unresolved,
  ]);
const byKind = (kind: string) => `${MCP_GO}func ping() mcp.Tool {
	kind, ok := ${kind}.(string)
	if !ok {
		kind = "string"
	}
	options := []mcp.ToolOption{mcp.WithDescription("Ping.")}
	switch kind {
	case "number":
		options = append(options, mcp.WithNumber("hops"))
	default:
		options = append(options, mcp.WithString("hops"))
	}
	return mcp.NewTool("ping", options...)
}
`;

test('a type assertion says whether it holds', async () => {
  expect(await propertiesOf(byKind('map[string]any{"type": "number"}["type"]'))).toEqual([
    [{ hops: { type: 'number' } }, []],
  ]);
  expect(await propertiesOf(byKind('map[string]any{"type": 1}["type"]'))).toEqual([
    [{ hops: { type: 'string' } }, []],
  ]);
});

test('a parameter whose type is chosen at run time is unresolved', async () => {
  const [[, unresolved]] = await propertiesOf(byKind('kit.Setting()'));
  expect(unresolved).toMatchObject([{ path: ['inputSchema', 'properties', 'hops'] }]);
});

test('a schema is followed through JSON, and through a walk with a type switch at any depth', async () => {
  const source = `package main

import (
	"encoding/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func opened(node any) any {
	switch typed := node.(type) {
	case map[string]any:
		delete(typed, "additionalProperties")
		for key, value := range typed {
			typed[key] = opened(value)
		}
	case []any, []string:
		return typed
	case nil:
		return "never"
	}
	return node
}

func cleaned(schema any) any {
	data, err := json.Marshal(schema)
	if err != nil {
		return nil
	}
	var copied any
	json.Unmarshal(append(json.RawMessage(nil), data...), &copied)
	return opened(copied)
}

func serve(s *mcp.Server) {
	host := map[string]any{"type": "string", "description": "Its name", "enum": []string{"near"}}
	route := map[string]any{"type": "object", "additionalProperties": false, "properties": map[string]any{"host": host}}
	schema := map[string]any{"type": "object", "properties": map[string]any{"route": route}}
	s.AddTool(&mcp.Tool{Name: "ping", Description: "Ping.", InputSchema: cleaned(schema)}, run)
}
`;
  const host = { type: 'string', description: 'Its name', enum: ['near'] };
  expect(await propertiesOf(source)).toEqual([[{ route: { type: 'object', properties: { host } } }, []]]);
});

test('what code sets on a reflected schema is read', async () => {
  const source = `package main

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Input struct {
	Host string \`json:"host"\`
}

func serve(s *mcp.Server) {
	schema, _ := jsonschema.For[Input](nil)
	schema.Properties["host"].Description = "Its name"
	mcp.AddTool(s, &mcp.Tool{Name: "ping", Description: "Ping.", InputSchema: schema}, run)
}
`;
  expect(await propertiesOf(source)).toEqual([[{ host: { type: 'string', description: 'Its name' } }, []]]);
});

test("a dependency's maker of tools gives the name and description, and an unresolved schema", async () => {
  const source = `package main

import "example.org/kit"

func run() {}

var ping = kit.NewServerTool("ping", "Ping a host.", run, kit.Input("host"))
`;
  expect(await toolsIn({ 'main.go': source })).toMatchObject([
    { name: 'ping', description: 'Ping a host.', unresolved: [{ path: ['inputSchema'] }] },
  ]);
});

test('a schema that is copied stays apart from the original, whose emptied fields are left out', async () => {
  const source = `${OFFICIAL}func nullable(s *jsonschema.Schema) *jsonschema.Schema {
	inner := *s
	s.Type = ""
	s.AnyOf = []*jsonschema.Schema{&inner, {Type: "null"}}
	return s
}

var properties = map[string]*jsonschema.Schema{"host": nullable(&jsonschema.Schema{Type: "string"})}
var ping = mcp.Tool{Name: "ping", Description: "Ping.", InputSchema: &jsonschema.Schema{Type: "object", Properties: properties}}
`;
  expect(await propertiesOf(source)).toEqual([
    [{ host: { anyOf: [{ type: 'string' }, { type: 'null' }] } }, []],
  ]);
});
