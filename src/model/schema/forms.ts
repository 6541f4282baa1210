import { isObject, type Json, type JsonObject, type Path } from '../json.ts';
import { cached } from '../memo.ts';
import { canonical } from '../text/hash.ts';
import { conjunctions } from './expand.ts';
import { partOf, type Part } from './parts.ts';

/**
 * One way to satisfy a schema: a single type, and the subschemas that all hold for it, outermost first.
 * `$ref`, `allOf`, `anyOf`, `oneOf`, type lists and `nullable` are all spelled out into a list of these.
 */
export interface Form {
  /** Undefined: any type. */
  type: string | undefined;
  /** The only values allowed, from `enum` or `const`. */
  values: Json[] | undefined;
  parts: Part[];
}

export interface Keyword {
  value: Json;
  path: Path;
}

const RESTRICTING_KEYWORD = /^(?:min|max|exclusiveM|pattern|multipleOf)/;

function typeOfValue(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

/** Whether every value of type `inner` is one of type `outer`. */
export function includesType(outer: string | undefined, inner: string | undefined): boolean {
  return outer === undefined || outer === inner || (outer === 'number' && inner === 'integer');
}

function declaredTypes(parts: readonly Part[]): string[] | undefined {
  let types: string[] | undefined;
  for (const { schema } of parts) {
    const own = [schema.type]
      .flat()
      .flatMap((type) => (typeof type === 'string' ? [type.toLowerCase()] : []));
    if (own.length === 0) continue;
    const outer = types ?? own;
    types = [...new Set([...outer, ...own])].filter((type) =>
      [outer, own].every((list) => list.some((other) => includesType(other, type))),
    );
  }
  return types;
}

function allowedValues(parts: readonly Part[]): Json[] | undefined {
  let values: Json[] | undefined;
  for (const { schema } of parts) {
    const own = schema.const === undefined ? schema.enum : [schema.const];
    if (!Array.isArray(own)) continue;
    const texts = new Set(own.map(canonical));
    values = values?.filter((value) => texts.has(canonical(value))) ?? own;
  }
  return values;
}

function impliedTypes(parts: readonly Part[], values: Json[] | undefined): (string | undefined)[] {
  if (values) return [...new Set(values.map(typeOfValue))];
  if (parts.some(({ schema }) => schema.properties)) return ['object'];
  return [parts.some(({ schema }) => schema.items) ? 'array' : undefined];
}

function byType(parts: Part[]): Form[] {
  const values = allowedValues(parts);
  const types = declaredTypes(parts) ?? impliedTypes(parts, values);
  const forms: Form[] = types.flatMap((type) => {
    const own = types.length > 1 ? values?.filter((value) => includesType(type, typeOfValue(value))) : values;
    return own?.length === 0 ? [] : [{ type, values: type === 'null' ? undefined : own, parts }];
  });
  const nullable = parts.some(({ schema }) => schema.nullable === true) && !types.includes('null');
  return nullable ? [...forms, { type: 'null', values: undefined, parts }] : forms;
}

/** Whether the form is a list of values and nothing more. */
function isPlainEnum({ values, parts }: Form): boolean {
  const restricts = (keyword: string): boolean => RESTRICTING_KEYWORD.test(keyword);
  return values !== undefined && !parts.some(({ schema }) => Object.keys(schema).some(restricts));
}

/** The forms of a value that must satisfy all of `parts`. None: no value can. */
export function formsOf(root: JsonObject, parts: readonly Part[]): Form[] {
  const forms: Form[] = [];
  for (const form of conjunctions(root, parts).flatMap(byType)) {
    // A union of constants is an enum.
    const sameType =
      isPlainEnum(form) && forms.find((other) => other.type === form.type && isPlainEnum(other));
    if (!sameType) forms.push({ ...form });
    else {
      sameType.values = [...(sameType.values ?? []), ...(form.values ?? [])];
      sameType.parts = [...new Set([...sameType.parts, ...form.parts])];
    }
  }
  return forms;
}

/** Each place where the forms give a keyword, outermost first. */
export function keywordsIn(forms: readonly Form[], keyword: string): Keyword[] {
  const found = new Map<JsonObject, Keyword>();
  for (const { parts } of forms) {
    for (const { schema, path } of parts) {
      const value = schema[keyword];
      if (value !== undefined && !found.has(schema)) found.set(schema, { value, path: [...path, keyword] });
    }
  }
  return [...found.values()];
}

/** All that the model reads about a value: a field's own description, then its type's. */
export function descriptionOf(forms: readonly Form[]): string {
  const texts = keywordsIn(forms, 'description').flatMap(({ value }) =>
    typeof value === 'string' ? [value] : [],
  );
  return [...new Set(texts)].join('\n');
}

export function propertiesOf(form: Form): Map<string, Part[]> {
  const properties = new Map<string, Part[]>();
  for (const { value, path } of keywordsIn([form], 'properties')) {
    for (const [key, schema] of Object.entries(isObject(value) ? value : {})) {
      cached(properties, key, () => []).push(partOf(schema, [...path, key]));
    }
  }
  return properties;
}

export function requiredOf(form: Form): Set<string> {
  const lists = keywordsIn([form], 'required').flatMap(({ value }) => (Array.isArray(value) ? value : []));
  return new Set(lists.filter((key) => typeof key === 'string'));
}

/** The schemas of what an array or a map holds, by what they add to its name: `[]`, `[0]` or `.*`. */
export function membersOf(form: Form): Map<string, Part[]> {
  const members = new Map<string, Part[]>();
  const add = (suffix: string, value: Json, path: Path): void => {
    if (isObject(value)) cached(members, suffix, () => []).push(partOf(value, path));
  };
  const keywords = { array: ['items', 'prefixItems'], object: ['additionalProperties'] };
  if (form.type !== 'array' && form.type !== 'object') return members;
  for (const { value, path } of keywords[form.type].flatMap((keyword) => keywordsIn([form], keyword))) {
    if (Array.isArray(value)) value.forEach((item, index) => add(`[${index}]`, item, [...path, index]));
    else add(form.type === 'array' ? '[]' : '.*', value, path);
  }
  return members;
}
