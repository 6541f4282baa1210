// The MCP SDK, both majors (https://github.com/modelcontextprotocol/typescript-sdk), and FastMCP
// (https://github.com/punkpeye/fastmcp). What a list handler returns is known by its shape.

import type { ToolParts } from '../../../definitions/collector.ts';
import { annotationsOf, optionsOf, partsOf, schemaOf } from '../../../frameworks/fields.ts';
import { anyOf } from '../../../frameworks/markers.ts';
import { caveatOfConditions, NO_CAVEAT, type Caveat } from '../../../publishing/faults.ts';
import { present, shown, type EvaluatedCall, type Value } from '../../../values.ts';
import type { Framework } from '../../types.ts';
import { routesOf } from '../loose-routes.ts';
import { isZod, lostShapes } from '../zod-types.ts';
import { noteListHandler, noteLooseMapping } from './list-handler.ts';
import { asFastMcpPublishes, asPublished, type Registration } from './mcp-publishing.ts';

function isAnnotations(value: Value): boolean {
  const keys =
    value.kind === 'dict' ? [...value.entries].filter(([, entry]) => !isZod(entry)).map(([key]) => key) : [];
  return keys.some((key) => key === 'title' || key.endsWith('Hint'));
}

/** A call's parts, and its schemas as they were given. */
type Registered = { parts: ToolParts } & Pick<Registration, 'input' | 'output'>;

/** `tool(name, description?, shape?, annotations?, handler)`. */
function positional({ args: [name, ...rest], at, run }: EvaluatedCall): Registered {
  const middle = rest.slice(0, -1);
  const [first] = middle;
  const isText =
    first &&
    (shown(first).kind === 'text' ||
      (first.kind === 'unknown' && middle.length > 1) ||
      (!present(first) && !lostShapes.has(first)));
  const [description, ...others] = isText ? middle : [undefined, ...middle];
  const given = others.filter((value) => value !== undefined);
  const input = given.find((value) => !isAnnotations(value));
  const parts = {
    name,
    description,
    inputSchema: schemaOf(present(input), at, run),
    annotations: annotationsOf(given.find(isAnnotations), at, run),
  };
  return { parts, input };
}

/** `registerTool(name, config, handler)`. */
function configured({ args: [name, config], at, run }: EvaluatedCall): Registered {
  const entries = config?.kind === 'dict' ? config.entries : undefined;
  return {
    parts: { ...partsOf(config, at, run), name },
    input: entries?.get('inputSchema'),
    output: entries?.get('outputSchema'),
  };
}

/** A call that spells out its tool's name was written for that tool, so no condition chooses it by the schema. */
function caveatOf({ at, run }: EvaluatedCall, name: Value | undefined): Caveat {
  const [site] = name?.kind === 'text' ? name.pieces : [];
  const isSpeltOut = site?.file === at.file && site.start >= at.start && site.end <= at.end;
  return isSpeltOut ? NO_CAVEAT : caveatOfConditions(run);
}

function published(call: EvaluatedCall, read: (call: EvaluatedCall) => Registered): () => ToolParts {
  const caveat = caveatOf(call, call.args[0]);
  return () => {
    const { parts, ...given } = read(call);
    return asPublished(parts, { call, ...given, caveat });
  };
}

function reader(call: EvaluatedCall): (() => ToolParts) | undefined {
  const { name, args, receiver, at, run } = call;
  const [first] = args;
  if (name === 'registerAppTool') return () => ({ ...partsOf(args[2], at, run), name: args[1] });
  if (!receiver || !first) return undefined;
  if (/^(addTool|registerTool|tool)$/.test(name) && shown(first).kind === 'dict') {
    const caveat = caveatOf(call, first.kind === 'dict' ? first.entries.get('name') : undefined);
    return () => asFastMcpPublishes(partsOf(first, at, run), call, caveat);
  }
  if (args.length < 2) return undefined;
  const isConfig = args[1]?.kind === 'dict' && shown(args[1].entries.get('description'))?.kind === 'text';
  if (/^registerTool(Task)?$/.test(name) || (name === 'tool' && isConfig)) {
    if (shown(args[1])?.kind === 'text') return () => positional(call).parts;
    return name === 'registerTool' ? published(call, configured) : () => configured(call).parts;
  }
  return name === 'tool' && first.kind !== 'function' ? published(call, positional) : undefined;
}

const TOOL_REGISTRATION = /\.(?:tool|addTools?|registerTool(?:Task)?)\s*[(<]|registerAppTool/;
/** The declaration of a function that registers tools, which may do so only through other objects. */
const REGISTERING_METHOD = /\bregisterTools\([^()\n]*\)(?:: [\w<>]+)? \{/;
const NEW_SERVER = /new (?:Mcp|FastMCP|MCP)(?:Server)?\b|new Server\(\s*\{|\bcreateMcpHandler\(/;
const LIST_HANDLER = /ListToolsRequestSchema|tools\/list/;
const SERVER_CLASS = /^(McpServer|MCPServer|FastMCP|Server)$/;
/** Vercel's adapter makes the server, and hands it to a callback. */
const MAKES_MCP_SERVER =
  /^@modelcontextprotocol\/[^()]*\.McpServer$|^(?:mcp-handler|@vercel\/mcp-adapter)\.createMcpHandler$/;
const MCP_ORIGIN = /mcp|modelcontext|mastra/i;

export const mcp: Framework = {
  marker: anyOf(TOOL_REGISTRATION, REGISTERING_METHOD, NEW_SERVER, LIST_HANDLER),
  call: (call) => {
    const { callee, name, args, receiver, at, run } = call;
    if (callee.kind !== 'unknown') return undefined;
    noteListHandler(call);
    noteLooseMapping(call);
    if (MAKES_MCP_SERVER.test(callee.origin ?? '')) routesOf(run).hasServer = true;
    const read = reader(call);
    if (read)
      run.collector.addTool({
        at,
        read,
        certain: true,
        owner: receiver,
        value: shown(args[0])?.kind === 'dict' ? args[0] : undefined,
      });
    if (!SERVER_CLASS.test(name) || !MCP_ORIGIN.test(callee.origin ?? '')) return undefined;
    const value = present(
      optionsOf(call, 1).entries.get('instructions') ?? optionsOf(call).entries.get('instructions'),
    );
    if (value) run.collector.instructions.push({ value, at, server: callee });
    return undefined;
  },
};
