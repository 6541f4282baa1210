// The types from which the official SDK and mcp-go infer no schema. conformance/ holds each case against them.

import type { Path } from '../../../../../model/json.ts';
import type { Run } from '../../evaluator/run.ts';
import { STEP_COSTS } from '../../limits.ts';
import { acrossVersions, type Fault } from '../../publishing/faults.ts';
import { written } from '../../tree.ts';
import type { EvaluatedCall, Value } from '../../values.ts';
import { jsonFields } from './structs.ts';
import { goRange } from './versions.ts';

/** A module, and its first version that infers schemas with google/jsonschema-go. */
interface Sdk {
  module: string;
  since: string;
}

export const OFFICIAL_SDK: Sdk = { module: 'github.com/modelcontextprotocol/go-sdk', since: '0.3.0' };
export const MCP_GO: Sdk = { module: 'github.com/mark3labs/mcp-go', since: '0.46.0' };

/** A tag whose first word has an equals sign, as the keywords of invopop/jsonschema do, or an empty one. */
const REFUSED_TAG = /^\S*=|^$/;
/** Later versions of mcp-go take a tag in which every keyword is `enum`. */
const OTHER_KEYWORD = /(?:^|,)\s*(?!enum=)\w+=/;

/** The steps from the schema of a pointer, slice or map to that of its element. */
const ELEMENT_PATHS = new Map<string | undefined, Path>([
  ['*', []],
  ['[]', ['items']],
  ['map', ['additionalProperties']],
]);

/** The start of a type that JSON has nothing for. A key of a named type may write itself as text, so it passes. */
const UNSUPPORTED_TYPE =
  /^(?:(?:<-\s*)?chan\b|func\b|complex(?:64|128)$|map\[(?:u?int\d*|float\d+|byte|rune|bool|any)\])/;

/** A field with a refused `tag` or an `unsupported` type, or with neither, a struct that holds itself. */
interface Refusal {
  path: Path;
  tag?: string;
  unsupported?: string;
}

function refusalsIn(type: Value | undefined, run: Run, path: Path = [], enclosing: Value[] = []): Refusal[] {
  run.step(STEP_COSTS.reflectedType);
  if (type?.kind === 'unknown') {
    const [unsupported] = UNSUPPORTED_TYPE.exec(written(type.at)) ?? [];
    if (unsupported) return [{ path, unsupported }];
    const steps = ELEMENT_PATHS.get(type.name);
    return steps ? refusalsIn(type.args?.[0], run, [...path, ...steps], enclosing) : [];
  }
  if (type?.kind !== 'class') return [];
  if (enclosing.includes(type)) return [{ path }];
  return jsonFields(type).flatMap((field) => {
    const inner = [...path, 'properties', field.name];
    const tag = field.tag('jsonschema')?.text;
    return tag !== undefined && REFUSED_TAG.test(tag)
      ? [{ path: inner, tag }]
      : refusalsIn(field.type, run, inner, [...enclosing, type]);
  });
}

function faultOf({ path, tag, unsupported }: Refusal, effect: Fault['effect']): Fault {
  if (unsupported) {
    return {
      key: 'inexpressible',
      effect,
      path,
      problem: `has a \`${unsupported}\` type, for which the SDK infers no schema.`,
      remedy: 'Use a type that JSON has, with strings as the keys of a map, or tag the field `json:"-"`.',
    };
  }
  if (tag === undefined) {
    const problem = 'holds its own struct, and the SDK infers no schema for a recursive type.';
    return { key: 'cycle', effect, path, problem, remedy: 'Give the tool a schema of your own.' };
  }
  return {
    key: 'tag',
    effect,
    path,
    problem: `has a \`jsonschema\` tag that ${tag ? 'starts with `word=`' : 'is empty'}, which this version of the SDK refuses.`,
    remedy:
      'Write only the description in the tag. A field is required unless its `json` tag has `omitempty`.',
  };
}

function withSdk(sdk: Sdk, faults: Fault[], { at, run }: EvaluatedCall): (Fault | undefined)[] {
  return faults.map((fault) =>
    acrossVersions((atLeast) =>
      atLeast(goRange(sdk.module, at.file.path, run.project), sdk.since) ? fault : undefined,
    ),
  );
}

const NOT_AN_OBJECT = /^(string|bool|int|float64|\[\])$/;
const WRONG_INPUT: Fault = {
  key: 'kind',
  effect: 'start',
  problem: 'has a handler whose input is no struct or map, which the SDK refuses.',
  remedy: 'Put the value in a field of a struct.',
};

/** Why the official SDK's `AddTool` panics on a handler's input or output. */
export function panicsOn(type: Value, call: EvaluatedCall): (Fault | undefined)[] {
  const faults =
    type.kind === 'unknown' && NOT_AN_OBJECT.test(type.name ?? '')
      ? [WRONG_INPUT]
      : refusalsIn(type, call.run).map((refusal) => faultOf(refusal, 'start'));
  return withSdk(OFFICIAL_SDK, faults, call);
}

const NO_SCHEMA: Fault = {
  key: 'root',
  effect: 'start',
  problem: "has no input schema of type `object`, and the server's own `AddTool` infers none.",
  remedy: 'Set `InputSchema` to a schema of that type, or register with `mcp.AddTool`, which infers one.',
};

/** Why the server's own `AddTool` panics on a tool with this input schema. */
export function panicsWith(schema: Value | undefined, call: EvaluatedCall): (Fault | undefined)[] {
  const isUntyped = schema?.kind === 'dict' && schema.rest.length === 0 && !schema.entries.has('type');
  return withSdk(OFFICIAL_SDK, !schema || isUntyped ? [NO_SCHEMA] : [], call);
}

/** Why mcp-go's `WithInputSchema` leaves the tool without parameters, which it does in place of a panic. */
export function droppedBy(type: Value, call: EvaluatedCall): (Fault | undefined)[] {
  const tagged = refusalsIn(type, call.run).filter(({ tag = '' }) => OTHER_KEYWORD.test(tag));
  return withSdk(
    MCP_GO,
    tagged.slice(0, 1).map((refusal) => faultOf(refusal, 'emptied')),
    call,
  );
}
