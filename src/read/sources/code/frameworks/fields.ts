import type { ToolParts } from '../definitions/collector.ts';
import { callOf, inline } from '../evaluator/calls.ts';
import { either } from '../evaluator/choices.ts';
import { lineage } from '../evaluator/classes.ts';
import { conditionOf } from '../evaluator/doubts.ts';
import { property } from '../evaluator/members.ts';
import type { Run } from '../evaluator/run.ts';
import type { Site } from '../tree.ts';
import {
  dict,
  nameOf,
  NOTHING,
  present,
  record,
  shown,
  unknown,
  type EvaluatedCall,
  type Dict,
  type Value,
} from '../values.ts';

/** `inputSchema`, `input_schema` and `InputSchema` are one field. */
export function folded(name: string): string {
  return (name.includes('_') ? name.replaceAll('_', '') : name).toLowerCase();
}

/** Reads an object's fields by their folded names. It gives the first that is known, or else the first it has. */
export type Fields = (...names: string[]) => Value | undefined;

export function fieldNames(object: Dict): string[] {
  const inherited =
    object.type?.kind === 'class' ? lineage(object.type).flatMap((type) => type.node.fields) : [];
  return [...object.entries.keys(), ...inherited.filter((field) => field.value).map((field) => field.name)];
}

export function fieldsOf(value: Value | undefined, at: Site, run: Run): Fields {
  const object = shown(value);
  if (object?.kind !== 'dict') return () => undefined;
  const spellings = new Map(
    fieldNames(object)
      .toReversed()
      .map((name) => [folded(name), name]),
  );
  const read = (name: string): Value | undefined => {
    const spelling = spellings.get(name) ?? spellings.get(`get${name}`);
    const found = spelling === undefined ? undefined : present(property(object, spelling, at));
    // A schema's getter may be handed what it builds with, as in `getInputSchema(mapper)`.
    const mayTakeArguments = !spellings.has(name) && TOOL_SCHEMAS.includes(name);
    const isAccessor =
      found?.kind === 'function' &&
      found.node.method &&
      (mayTakeArguments || found.node.params.length === 0) &&
      found.self;
    if (!isAccessor) return spellings.has(name) ? found : undefined;
    const args = found.node.params.map((param) => unknown(param.at));
    return present(inline(found, callOf(found, args, at, run)));
  };
  return (...names) => {
    let first: Value | undefined;
    for (const name of names) {
      const found = read(name);
      if (found && found.kind !== 'unknown') return found;
      first ??= found;
    }
    return first;
  };
}

/** The named arguments of a Python call, or the object that another language passes in their place. */
export function optionsOf(call: EvaluatedCall, position: number = 0): Dict {
  const given = shown(call.args[position]);
  if (call.named.size > 0 || !given) return { ...dict(call.named), at: call.at };
  return given.kind === 'dict' ? given : dict([], given.kind === 'unknown' ? [given] : []);
}

/** Zod calls an object of types a shape. Not `inputShape`, which is the size of a tensor. */
const ARGUMENT_SHAPES = ['args', 'arguments', 'params', 'parameters'].map((word) => `${word}shape`);

/** Folded names that only a tool's schema has. The first that an object has counts. */
export const TOOL_SCHEMAS = [
  'inputschema',
  ...ARGUMENT_SHAPES,
  'paramsschema',
  'parametersschema',
  'parameterschema',
  'paramsjsonschema',
  'parametersjsonschema',
  'inputparameters',
  'zodschema',
  'rawinputschema',
];
/** Folded names that a tool's schema may have, and much else too. */
export const ANY_SCHEMAS = [
  'parameters',
  'schema',
  'argsschema',
  'params',
  'args',
  'input',
  'inputs',
  'arguments',
  'inputmodel',
];

export function schemaOf(value: Value | undefined, at: Site, run: Run): Value | undefined {
  if (!value) return undefined;
  return (
    at.file.language.schema(value, run) ?? (value.kind === 'unknown' ? value : unknown(at, { args: [value] }))
  );
}

const HINTS = ['title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

/** MCP's annotations, however the language spells them. */
export function annotationsOf(value: Value | undefined, at: Site, run: Run): Value | undefined {
  const given = value?.kind === 'unknown' && value.named?.size ? dict(value.named) : value;
  if (!given || shown(given).kind !== 'dict') return given;
  const options = given.kind === 'choice' ? given.options : [given];
  const hintOf = (hint: string): Value | undefined => {
    const values = options.flatMap((option) => {
      if (option.kind !== 'dict') return [option];
      const found = fieldsOf(option, at, run)(folded(hint)) ?? NOTHING;
      const key = [...option.entries.keys()].find((one) => folded(one) === folded(hint));
      const condition = key === undefined ? undefined : conditionOf(option, key);
      return [condition ? either([found, NOTHING], condition) : found];
    });
    return present(given.kind === 'choice' ? either(values, given.at) : values[0]);
  };
  return record(Object.fromEntries(HINTS.map((hint) => [hint, hintOf(hint)])));
}

/** Go clears a field by setting it to an empty struct, as mcp-go demands of `InputSchema` beside a raw schema. */
function isCleared(schema: Value): boolean {
  return schema.kind === 'dict' && nameOf(schema.type) === 'ToolInputSchema' && schema.entries.size === 0;
}

export function partsOf(object: Value | undefined, at: Site, run: Run): ToolParts {
  const field = fieldsOf(object, at, run);
  const first = shown(object);
  // What an object lacks may be in something unknown that was spread into it.
  const rest = first?.kind === 'dict' ? (first.type ? undefined : first.rest[0]) : present(first);
  const schemas = [...TOOL_SCHEMAS, ...ANY_SCHEMAS]
    .map((name) => field(name))
    .filter((value): value is Value => value !== undefined && !isCleared(value));
  const output = field('outputschema');
  const readable = schemas.map((schema) => at.file.language.schema(schema, run)).find(Boolean);
  return {
    name: field('toolname', 'name') ?? (first?.kind === 'dict' ? undefined : rest),
    description: field('description', 'tooldescription') ?? rest,
    inputSchema: readable ?? schemaOf(schemas[0] ?? rest, at, run),
    // A base class reads an `outputSchema` that only some of its subclasses have.
    outputSchema:
      output?.kind === 'unknown' && output.of?.kind === 'dict' ? undefined : schemaOf(output, at, run),
    title: field('title'),
    annotations: annotationsOf(field('annotations'), at, run),
    meta: first?.kind === 'dict' ? first.entries.get('_meta') : undefined,
    inputExamples: field('inputexamples'),
    strict: field('strict'),
    deferred: field('deferloading'),
  };
}
