import { expect, test } from '@jest/globals';
import { toolsIn } from '../../../support/source.ts';

const SDK = `package main\n\nimport (\n\t"github.com/mark3labs/mcp-go/mcp"\n\t"github.com/mark3labs/mcp-go/server"\n)\n`;
const add = (name: string, words: string) =>
  `s.AddTool(mcp.NewTool(${name}, mcp.WithDescription(${words}), mcp.WithString("card")), nil)`;

const TOOL = `&mcp.Tool{Name: "renew_loan", Description: "Renew a loan."}`;
const HANDLER = `func(c context.Context, r *mcp.CallToolRequest, in I) (*mcp.CallToolResult, O, error) { return next(c, r, in) }`;
const official = (wrapper: string, registration: string) => ({
  'main.go': `package main\n\nimport "github.com/modelcontextprotocol/go-sdk/mcp"\n
type Input struct {\n\tCard string \`json:"card"\`\n}\n\ntype Desk struct{}\n
func (d *Desk) Renew(c context.Context, r *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, any, error) { return nil, nil, nil }\n
${wrapper}\n\nfunc main() {\n\tvar desk Desk\n\t${registration}\n}\n`,
});

const PROGRAMS: Record<string, Record<string, string>> = {
  'a function in another file': {
    'server.go': `${SDK}\nfunc offer(name, words string) {\n\t${add('name', 'words')}\n}\n`,
    'loans.go': `package main\n\nfunc loans() {\n\toffer("renew_loan", "Renew a loan.")\n}\n`,
  },
  'a method behind an interface': {
    'server.go': `${SDK}\ntype Desk struct{}\n\nfunc (d *Desk) Offer(name, words string) {\n\t${add('name', 'words')}\n}\n`,
    'loans/loans.go': `package loans\n\ntype Offerer interface{ Offer(name, words string) }\n\nfunc Mount(o Offerer) {\n\to.Offer("renew_loan", "Renew a loan.")\n}\n`,
  },
  'a registry that init functions fill': {
    'server.go': `${SDK}\nfunc serve(s *server.MCPServer) {\n\tfor _, e := range all {\n\t\t${add('e.id', 'e.help')}\n\t}\n}\n`,
    'shelf.go': `package main\n\ntype entry struct{ id, help string }\n\nvar all []entry\n\nfunc enrol(e entry) {\n\tall = append(all, e)\n}\n`,
    'z.go': `package main\n\nfunc init() {\n\tenrol(entry{"renew_loan", "Renew a loan."})\n}\n\nfunc init() {}\n`,
  },
  'a struct for each tool, which embeds its base': {
    'server.go': `${SDK}\nfunc serve(s *server.MCPServer) {\n\tfor _, a := range []Action{NewRenew()} {\n\t\t${add('a.ID()', 'a.Help()')}\n\t}\n}\n`,
    'loans.go': `package main\n\ntype base struct{ id, help string }\n\nfunc (b base) ID() string { return b.id }\n\nfunc (b base) Help() string { return b.help }\n
type Renew struct {\n\tbase\n}\n\nfunc NewRenew() *Renew { return &Renew{base: base{id: "renew_loan", help: "Renew a loan."}} }\n`,
  },
  'named results and a counting loop': {
    'server.go': `${SDK}\nfunc rows() (all [][]string) {\n\tall = append(all, []string{"renew_loan", "Renew a loan."})\n\treturn\n}\n
func serve(s *server.MCPServer) {\n\tall := rows()\n\tfor i := 0; i < len(all); i++ {\n\t\t${add('all[i][0]', 'all[i][1]')}\n\t}\n}\n`,
  },
  'a builder chain': {
    'server.go': `${SDK}\ntype Draft struct{ id, help string }\n\nfunc Begin(id string) *Draft { return &Draft{id: id} }\n
func (d *Draft) About(words string) *Draft {\n\td.help = words\n\treturn d\n}\n\nfunc (d *Draft) On(s *server.MCPServer) {\n\t${add('d.id', 'd.help')}\n}\n`,
    'loans.go': `package main\n\nfunc loans(s Server) {\n\tBegin("renew_loan").About("Renew a loan.").On(s)\n}\n`,
  },
  'a struct that is converted where no call is seen': {
    'server.go': `${SDK}\ntype spec struct{ id, help string }\n\nfunc Make(id, help string) *spec { return &spec{id, help} }\n
func (p *spec) mount(s *server.MCPServer) {\n\t${add('p.id', 'p.help')}\n}\n`,
    'loans.go': `package main\n\nfunc Renew() any {\n\treturn Make("renew_loan", "Renew a loan.")\n}\n`,
  },
  'a generic wrapper of the handler': official(
    `func logged[I, O any](next mcp.ToolHandlerFor[I, O]) mcp.ToolHandlerFor[I, O] {\n\treturn ${HANDLER}\n}`,
    `mcp.AddTool(s, ${TOOL}, logged(desk.Renew))`,
  ),
  'a closure for each tool, which is called where it cannot be followed': official(
    `func define(make func() (mcp.Tool, any)) func(*mcp.Server) {
\ttool, handler := make()\n\treturn func(s *mcp.Server) { mcp.AddTool(s, &tool, handler) }\n}\n
func renew() (mcp.Tool, any) { return ${TOOL.slice(1)}, Desk{}.Renew }`,
    'kit.Serve(define(kit.Other), define(renew))',
  ),
  'a generic wrapper of the registration': official(
    `func offer[O, I any](t *mcp.Tool, next func(context.Context, *mcp.CallToolRequest, I) (*mcp.CallToolResult, O, error)) {
\tmcp.AddTool(s, t, ${HANDLER})\n}`,
    `offer(${TOOL}, desk.Renew)`,
  ),
  "a dependency's wrapper of the registration": official('', `traced.Register(s, ${TOOL}, desk.Renew)`),
  "a dependency's method, given a handler that a function makes": official(
    `func renewal() func(context.Context, *mcp.CallToolRequest, Input) (*mcp.CallToolResult, any, error) {
\treturn func(c context.Context, r *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, any, error) { return nil, nil, nil }\n}`,
    `kit.Offer(${TOOL}, renewal(), "loans")`,
  ),
};

test.each(Object.entries(PROGRAMS))('a tool is read through %s', async (_, files) => {
  expect(await toolsIn({ 'go.mod': 'module example.org/desk\n', ...files })).toMatchObject([
    {
      name: 'renew_loan',
      description: 'Renew a loan.',
      inputSchema: { properties: { card: { type: 'string' } } },
      unresolved: [],
    },
  ]);
});

test('a raw schema is read where an option clears the ordinary one', async () => {
  const source = `${SDK}
func raw(schema string) mcp.ToolOption {
\treturn func(t *mcp.Tool) {\n\t\tt.InputSchema = mcp.ToolInputSchema{}\n\t\tt.RawInputSchema = []byte(schema)\n\t}\n}\n
func serve(s *server.MCPServer) {
\ts.AddTool(mcp.NewTool("renew_loan", raw(\`{"type": "object", "required": ["card"]}\`)), nil)\n}\n`;
  expect(await toolsIn({ 'main.go': source })).toMatchObject([{ inputSchema: { required: ['card'] } }]);
});
