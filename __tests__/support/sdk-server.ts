import { join } from 'node:path';
import type { Tool } from '../../src/model/tool.ts';
import { ROOT } from './dist.ts';

/** Lets a server in a temporary folder find the SDK with nothing installed. */
export const SDK_ENV = { NODE_PATH: join(ROOT, 'node_modules') };

export function registration({ name, description }: Pick<Tool, 'name' | 'description'>) {
  const shape = "{ id: z.string().describe('The number of the order.') }";
  return `server.registerTool('${name}', { description: ${JSON.stringify(description)}, inputSchema: ${shape} }, answer);`;
}

/** The line of a server's first statement. */
export const FIRST_LINE = 6;

/** The source of a server on the official SDK, with one statement on each line. */
export function sdkServer(...statements: string[]) {
  return [
    "const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');",
    "const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js');",
    "const { z } = require('zod');",
    "const server = new McpServer({ name: 'desk', version: '1.0.0' });",
    'const answer = () => process.exit(9);',
    ...statements,
    'server.connect(new StdioServerTransport());\n',
  ].join('\n');
}
