import { parse, type ParseError } from 'jsonc-parser';
import { LIMITS } from '../../../../../model/limits.ts';
import { capitalized } from '../../../../../model/text/sentences.ts';
import { merged } from '../../evaluator/collections.ts';
import { evaluate } from '../../evaluator/expressions.ts';
import type { Run } from '../../evaluator/run.ts';
import { isJsonSchema, mapChoice } from '../../library/schemas.ts';
import type { Site } from '../../tree.ts';
import {
  dict,
  isNothing,
  list,
  nameOf,
  primitive,
  stringOf,
  text,
  unknown,
  type Dict,
  type Func,
  type TextValue,
  type Value,
} from '../../values.ts';
import { reflected, tagDialectOf } from './structs.ts';

/** A schema struct, a map, JSON in a string, or a handler whose last parameter is a struct. */
export function schema(value: Value, run: Run): Value | undefined {
  if (value.kind === 'choice') return mapChoice(value, (option) => schema(option, run));
  if (value.kind === 'function') {
    const input = inputOf(value);
    const isStruct =
      input?.kind === 'class' || (input?.kind === 'unknown' && input.args?.[0]?.kind === 'class');
    return isStruct ? reflected(input, tagDialectOf(input), run) : undefined;
  }
  const plain = value.kind === 'text' ? fromJson(value) : marshalled(value, run, 0);
  return plain?.kind === 'dict' && (isJsonSchema(plain) || isSchemaStruct(value)) ? plain : undefined;
}

/** A copy of a map or a schema struct, as it is after `Marshal` and `Unmarshal`. */
export function remarshalled(value: Dict, run: Run): Value | undefined {
  return !value.type || isSchemaStruct(value) ? marshalled(value, run, 0) : undefined;
}

/** `*pointer`. Only a schema is copied: any other struct must stay the value that a framework has seen. */
export function dereferenced(value: Value, run: Run): Value {
  return value.kind === 'dict' && isSchemaStruct(value) ? { ...value, ...merged(run, value) } : value;
}

export function inputOf({ node, scope }: Func): Value | undefined {
  const type = node.params.at(-1)?.type;
  return type && evaluate(type, scope);
}

function isSchemaStruct(value: Value): boolean {
  return value.kind === 'dict' && /Schema$|^Definition$/.test(nameOf(value.type));
}

const KEYWORD_OF_FIELD = new Map([
  ['Types', 'type'],
  ['Defs', '$defs'],
  ['Ref', '$ref'],
  ['Schema', '$schema'],
]);

const SUBSCHEMA_KEYWORD = /^(items|additionalProperties)$/;

/** The struct that is written as this JSON Schema, so that code can amend its fields. */
export function asSchemaStruct(json: Value, at: Site): Value {
  if (json.kind !== 'dict') return json;
  const fieldOf = (keyword: string, value: Value): Value => {
    if (keyword !== 'properties' || value.kind !== 'dict')
      return SUBSCHEMA_KEYWORD.test(keyword) ? asSchemaStruct(value, at) : value;
    return {
      ...value,
      entries: new Map([...value.entries].map(([name, one]) => [name, asSchemaStruct(one, at)])),
    };
  };
  const fields = [...json.entries].map(
    ([keyword, value]) => [capitalized(keyword), fieldOf(keyword, value)] as const,
  );
  return { ...dict(fields, json.rest), type: unknown(at, { name: 'Schema' }) };
}

function isOmitted(field: Value): boolean {
  return isNothing(field) || stringOf(field) === '' || (field.kind === 'list' && field.items.length === 0);
}

/** As encoding/json writes it: a struct's fields under their keywords, and empty ones left out. */
function marshalled(value: Value, run: Run, depth: number): Value {
  run.step();
  const inner = (one: Value): Value => (depth > LIMITS.nesting ? one : marshalled(one, run, depth + 1));
  if (value.kind === 'list') return { ...value, items: value.items.map(inner) };
  if (value.kind === 'choice') return mapChoice(value, inner) ?? value;
  if (value.kind !== 'dict') return value;
  if (!isSchemaStruct(value))
    return { ...value, entries: new Map([...value.entries].map(([key, entry]) => [key, inner(entry)])) };
  const entries = [...value.entries]
    .filter(([key, entry]) => key !== 'PropertyOrder' && !isOmitted(entry))
    .map(([key, entry]): [string, Value] => [
      KEYWORD_OF_FIELD.get(key) ?? key.charAt(0).toLowerCase() + key.slice(1),
      key === 'Default' &&
      entry.kind === 'text' &&
      value.type?.kind === 'unknown' &&
      !value.type.origin?.includes('invopop')
        ? (fromJson(entry) ?? entry)
        : inner(entry),
    ]);
  // `&Schema{Not: &Schema{}}` is how the official library says `false`.
  const [[key, only] = []] = entries;
  return entries.length === 1 && key === 'not' && only?.kind === 'dict' && only.entries.size === 0
    ? primitive(false)
    : dict(entries, value.rest);
}

function fromJson(source: TextValue): Value | undefined {
  const errors: ParseError[] = [];
  const json: unknown = parse(source.text, errors);
  const convert = (value: unknown): Value => {
    if (typeof value === 'string') return text(value, source.pieces);
    if (Array.isArray(value)) return list(value.map(convert));
    if (typeof value !== 'object' || value === null) return primitive(value as number | boolean | null);
    return dict(Object.entries(value).map(([key, inner]) => [key, convert(inner)]));
  };
  const made = errors.length === 0 ? convert(json) : undefined;
  if (made?.kind === 'dict') made.rest = source.gaps.filter((gap) => gap.kind === 'unknown');
  return made;
}
