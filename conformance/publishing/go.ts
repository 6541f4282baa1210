import type { Case } from './case.ts';

const SDK = 'github.com/modelcontextprotocol/go-sdk';
const MCP_GO = 'github.com/mark3labs/mcp-go';
const KEYWORD_TAG = 'Port string `json:"port" jsonschema:"required,description=Where to sail"`';
const REFUSED_TAG = /tag must not begin with 'WORD='/;

function cases(
  version: string,
  rows: [field: string, outcome: Case['outcome']][],
  input: string = 'Trip',
): Case[] {
  return rows.map(([field, outcome]) => ({
    title: `go-sdk ${version}: ${input} of ${field}`,
    runs: 'go',
    packages: { [SDK]: version },
    source: `package main

import (
	"context"

	"${SDK}/mcp"
)

type Trip struct {
	${field}
}

func book(context.Context, *mcp.CallToolRequest, ${input}) (*mcp.CallToolResult, any, error) {
	return nil, nil, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "ferry"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "book", Description: "Book a crossing."}, book)
	server.Run(context.Background(), &mcp.StdioTransport{})
}
`,
    outcome,
  }));
}

function mcpGo(version: string, outcome: Case['outcome'], fields: string = KEYWORD_TAG): Case {
  return {
    title: `mcp-go ${version}: ${fields}`,
    runs: 'go',
    packages: { [MCP_GO]: version },
    source: `package main

import (
	"${MCP_GO}/mcp"
	"${MCP_GO}/server"
)

type Trip struct {
	${fields}
}

func main() {
	ferry := server.NewMCPServer("ferry", "1.0.0")
	ferry.AddTool(mcp.NewTool("book", mcp.WithDescription("Book a crossing."), mcp.WithInputSchema[Trip]()), nil)
	server.ServeStdio(ferry)
}
`,
    outcome,
  };
}

/** A tool that is given to the server's own `AddTool`. */
function untyped(version: string, fields: string, outcome: Case['outcome']): Case {
  return {
    title: `go-sdk ${version}: server.AddTool with ${fields || 'no schema'}`,
    runs: 'go',
    packages: { [SDK]: version },
    source: `package main

import (
	"context"

	"${SDK}/mcp"
)

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "ferry"}, nil)
	server.AddTool(&mcp.Tool{Name: "book", Description: "Book a crossing.", ${fields}}, nil)
	server.Run(context.Background(), &mcp.StdioTransport{})
}
`,
    outcome,
  };
}

const OPTIONAL_FIELDS = [
  'Port string `json:"port"`',
  'Day string `json:"day,omitempty" jsonschema:"required"`',
  'Deck string `json:"deck,omitempty"`',
].join('; ');
const UNSUPPORTED = /is unsupported by jsonschema/;

export const GO: Case[] = [
  { ...mcpGo('0.45.0', 'book(port, day, deck)', OPTIONAL_FIELDS), required: ['port', 'day'] },
  { ...mcpGo('0.46.0', 'book(port, day, deck)', OPTIONAL_FIELDS), required: ['port'] },
  { ...mcpGo('0.58.0', 'book(port, day, deck)', OPTIONAL_FIELDS), required: ['port'] },
  untyped('0.3.0', '', /missing input schema/),
  untyped('1.7.0', '', /missing input schema/),
  untyped('1.7.0', 'InputSchema: map[string]any{"properties": map[string]any{}}', /must have type "object"/),
  untyped('1.7.0', 'InputSchema: map[string]any{"type": "object"}', 'book()'),
  ...['0.3.0', '1.7.0'].flatMap((version) =>
    cases(version, [
      ['Done chan bool', UNSUPPORTED],
      ['Hooks []func()', UNSUPPORTED],
      ['Fares map[int]string', /unsupported map key type/],
    ]),
  ),
  ...cases('1.7.0', [['Port string; Done chan bool `json:"-"`; hook func()', 'book(Port)']]),
  mcpGo('0.45.0', 'book(port)'),
  mcpGo('0.46.0', 'book()'),
  mcpGo('0.58.0', 'book()'),
  ...cases('1.7.0', [['Port string', /input schema must have type "object"/]], '[]Trip'),
  ...cases('0.3.0', [[KEYWORD_TAG, REFUSED_TAG]]),
  ...cases('1.7.0', [
    [KEYWORD_TAG, REFUSED_TAG],
    ['Port string `json:"port" jsonschema:""`', /empty jsonschema tag/],
    ['Port any `json:"port" jsonschema:"A code, as in port=DVR"`', 'book(port)'],
    ['Legs []Trip `json:"legs"`', /cycle detected/],
    ['Port any `json:"port"`', /"properties",\s+"port"/],
  ]),
];
