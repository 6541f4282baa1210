import type { Case } from './case.ts';

const SDK = 'github.com/modelcontextprotocol/go-sdk';
const KEYWORD_TAG = 'Port string `json:"port" jsonschema:"required,description=Where to sail"`';
const REFUSED_TAG = /tag must not begin with 'WORD='/;

function cases(version: string, rows: [field: string, outcome: Case['outcome']][]): Case[] {
  return rows.map(([field, outcome]) => ({
    title: `go-sdk ${version}: ${field}`,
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

func book(context.Context, *mcp.CallToolRequest, Trip) (*mcp.CallToolResult, any, error) {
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

export const GO: Case[] = [
  ...cases('0.3.0', [[KEYWORD_TAG, REFUSED_TAG]]),
  ...cases('1.7.0', [
    [KEYWORD_TAG, REFUSED_TAG],
    ['Port string `json:"port" jsonschema:""`', /empty jsonschema tag/],
    ['Port any `json:"port" jsonschema:"A code, as in port=DVR"`', 'book(port)'],
    ['Legs []Trip `json:"legs"`', /cycle detected/],
    ['Port any `json:"port"`', /"properties",\s+"port"/],
  ]),
];
