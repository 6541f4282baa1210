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

function mcpGo(version: string, outcome: Case['outcome']): Case {
  return {
    title: `mcp-go ${version}: ${KEYWORD_TAG}`,
    runs: 'go',
    packages: { [MCP_GO]: version },
    source: `package main

import (
	"${MCP_GO}/mcp"
	"${MCP_GO}/server"
)

type Trip struct {
	${KEYWORD_TAG}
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

export const GO: Case[] = [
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
