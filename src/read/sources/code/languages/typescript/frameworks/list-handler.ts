// What a handler of `tools/list` returns goes to the client as it is, so no SDK converts or checks its schemas.

import { codeAt } from '../../../comments.ts';
import type { ToolParts } from '../../../definitions/collector.ts';
import { apply } from '../../../evaluator/calls.ts';
import { partsOf } from '../../../frameworks/fields.ts';
import { acrossVersions, withFaults, type Fault } from '../../../publishing/faults.ts';
import {
  nameOf,
  originOf,
  stringOf,
  unknown,
  type Dict,
  type EvaluatedCall,
  type Value,
} from '../../../values.ts';
import { givenAs, hasParameters, isZodObject } from '../given.ts';
import { routesOf } from '../loose-routes.ts';
import { isZod4 } from '../zod-source.ts';

/** The version of Zod from which an object, written as JSON, happens to have `"type": "object"`. */
const ZOD_WRITES_TYPE = '4.1.0';

const UNTYPED: Fault = {
  key: 'root',
  effect: 'list',
  problem: 'has a schema whose root lacks `"type": "object"`, which clients refuse.',
  remedy:
    'Make the root a plain object. Convert Zod 4 with `z.toJSONSchema()`, and give `zodToJsonSchema()` no name.',
};

function faultOf(schema: Value | undefined): Fault | undefined {
  const given = givenAs(schema);
  if (!given || given.kind === 'data') {
    const isKnown = schema?.kind === 'dict' && !schema.type && schema.rest.length === 0;
    return isKnown && !schema.entries.has('type') ? UNTYPED : undefined;
  }
  const { kind, type, source } = given;
  return acrossVersions((atLeast) => {
    const isTaken =
      kind === 'type' &&
      isZod4(source, atLeast) &&
      isZodObject(type, atLeast) &&
      atLeast(source.range(), ZOD_WRITES_TYPE);
    if (isTaken && !hasParameters(given)) return undefined;
    return {
      key: 'kind',
      effect: isTaken ? 'emptied' : 'list',
      problem: 'is listed with Zod itself as its schema, which is no JSON Schema.',
      remedy: 'Convert it, with `z.toJSONSchema()` for Zod 4 or `zodToJsonSchema()` for Zod 3.',
    };
  });
}

function optionsIn(value: Value | undefined): Value[] {
  if (!value) return [];
  return value.kind === 'choice' ? value.options : [value];
}

/** The tools that the handler returns as they are, on any of its paths. */
function listedBy(handler: Value, { at, run }: EvaluatedCall): Dict[] {
  const known = run.collector.tools.length;
  const result = apply(handler, [unknown(at), unknown(at)], at, run);
  // Exploring has seen whatever the handler declares.
  run.collector.tools.length = known;
  return optionsIn(result)
    .flatMap((answer) => optionsIn(answer.kind === 'dict' ? answer.entries.get('tools') : undefined))
    .flatMap((tools) => (tools.kind === 'list' ? tools.items : []))
    .filter((item) => item.kind === 'dict');
}

function addFaultyTools(handler: Value, call: EvaluatedCall): void {
  const { run } = call;
  for (const tool of new Set(listedBy(handler, call))) {
    const fault = faultOf(tool.entries.get('inputSchema'));
    const at = tool.at ?? call.at;
    const parts: ToolParts | undefined = fault && partsOf(tool, at, run);
    if (!parts?.inputSchema) continue;
    const inputSchema = withFaults(parts.inputSchema, [fault]);
    run.collector.addTool({ at, value: tool, certain: true, read: () => ({ ...parts, inputSchema }) });
  }
}

const LOW_LEVEL_SERVER = /^@modelcontextprotocol\/[^()]*\.Server\(\)$/;

export function noteListHandler(call: EvaluatedCall): void {
  const { name, args, receiver, at, run } = call;
  const [request, handler] = args;
  const isListing = nameOf(request) === 'ListToolsRequestSchema' || stringOf(request) === 'tools/list';
  if (!isListing || !/^(setRequestHandler|set)$/.test(name) || !handler) return;
  if (!LOW_LEVEL_SERVER.test(originOf(receiver))) routesOf(run).replacesListing = true;
  if (name === 'setRequestHandler' && handler.kind === 'function')
    run.collector.afterwards.push(() => run.task(at, () => addFaultyTools(handler, call)));
}

/** A callback is not run for a list that is not known, though it shows how that list's schemas are converted. */
export function noteLooseMapping({ name, args: [callback], at, run }: EvaluatedCall): void {
  if (name === 'map' && callback?.kind === 'function' && codeAt(callback.node.at).includes('toJSONSchema'))
    apply(callback, [unknown(at)], at, run);
}
