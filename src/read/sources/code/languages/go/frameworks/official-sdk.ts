// The official Go SDK (https://pkg.go.dev/github.com/modelcontextprotocol/go-sdk/mcp). A `Tool` that no call
// is seen to register is known by its shape.

import type { ToolParts } from '../../../definitions/collector.ts';
import { evaluate } from '../../../evaluator/expressions.ts';
import { fieldsOf, partsOf } from '../../../frameworks/fields.ts';
import { objectSchema } from '../../../library/schemas.ts';
import { doubted, withFaults } from '../../../publishing/faults.ts';
import { nameOf, originOf, shown, type EvaluatedCall, type Value } from '../../../values.ts';
import type { Framework } from '../../types.ts';
import { OFFICIAL_SDK, panicsOn, panicsWith } from '../refusals.ts';
import { inputOf } from '../schema.ts';
import { reflected } from '../structs.ts';

/** `mcp.AddTool(server, tool, handler)` fills in the schemas from the handler's types. */
function partsWithInferredSchemas(call: EvaluatedCall, position: number): ToolParts {
  const { callee, args, types, at, run } = call;
  const [tool, given] = args.slice(position);
  const parts = partsOf(tool, at, run);
  const handler = shown(given);
  const results =
    handler?.kind === 'function' && handler.node.returns
      ? evaluate(handler.node.returns, handler.scope)
      : undefined;
  const input = types[0] ?? (handler?.kind === 'function' ? inputOf(handler) : handler);
  const output = results?.kind === 'list' ? results.items[1] : undefined;
  const isStruct =
    output?.kind === 'class' || (output?.kind === 'unknown' && output.args?.[0]?.kind === 'class');
  const isInferred =
    originOf(callee).startsWith(OFFICIAL_SDK.module) && tool?.kind === 'dict' && tool.rest.length === 0;
  const infer = (type: Value | undefined): Value | undefined =>
    type && nameOf(type) !== 'any'
      ? withFaults(reflected(type, 'official', run), isInferred ? panicsOn(type, call) : [])
      : undefined;
  return {
    ...parts,
    inputSchema: parts.inputSchema ?? infer(input),
    outputSchema: parts.outputSchema ?? (isStruct ? infer(output) : undefined),
  };
}

/** `server.AddTool(tool, handler)` takes the schemas as they are. */
function partsAsGiven(call: EvaluatedCall): ToolParts {
  const { args, receiver, at, run } = call;
  const [tool] = args;
  const parts = partsOf(tool, at, run);
  if (!originOf(receiver).startsWith(OFFICIAL_SDK.module) || tool?.kind !== 'dict' || tool.rest.length > 0)
    return parts;
  // A tool that is made elsewhere may get its schema from code that was not followed.
  const isInline = tool.at?.file === at.file && tool.at.start >= at.start && tool.at.end <= at.end;
  const faults = panicsWith(parts.inputSchema, call).map((fault) => doubted(fault, !isInline));
  return faults.some(Boolean)
    ? { ...parts, inputSchema: withFaults(parts.inputSchema ?? objectSchema([]), faults) }
    : parts;
}

/** Where a call has the SDK's `Tool` before a handler with typed input, as a dependency's wrapper of `mcp.AddTool` does. */
function toolBeforeTypedHandler(args: readonly Value[]): number {
  return args.findIndex((tool, index) => {
    const handler = shown(args[index + 1]);
    return (
      tool.kind === 'dict' &&
      nameOf(tool.type) === 'Tool' &&
      originOf(tool).startsWith(OFFICIAL_SDK.module) &&
      handler?.kind === 'function' &&
      handler.node.params.length >= 3
    );
  });
}

const SDK_USE = /\bAddTool\b|\w\.Tool\{|\.ServerOptions\{/;

export const officialSdk: Framework = {
  marker: SDK_USE,
  call: (call) => {
    const { callee, name, args, receiver, at, run } = call;
    if (callee.kind !== 'unknown') return undefined;
    const position = name === 'AddTool' && args.length === 3 ? 1 : toolBeforeTypedHandler(args);
    if (position >= 0) {
      run.collector.addTool({
        at,
        certain: true,
        owner: position > 0 ? args[0] : receiver,
        value: args[position],
        read: () => partsWithInferredSchemas(call, position),
      });
    } else if (name === 'AddTool' && args.length === 2) {
      run.collector.addTool({
        at,
        certain: true,
        owner: receiver,
        value: args[0],
        read: () => partsAsGiven(call),
      });
    } else if (name === 'NewServer' && originOf(callee).includes('modelcontextprotocol')) {
      const value = fieldsOf(args[1], at, run)('instructions');
      if (value) run.collector.instructions.push({ value, at, server: callee });
    }
    return undefined;
  },
};
