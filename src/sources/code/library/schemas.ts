import { either } from '../evaluator/choices.ts';
import { dict, isNothing, list, primitive, record, shown, stringOf, text, unknown } from '../values.ts';
import type { Choice, Dict, Unknown, Value } from '../values.ts';
import type { Site } from '../tree.ts';

export function isJsonSchema(value: Dict): boolean {
  const { entries } = value;
  if (entries.has('type')) return stringOf(entries.get('type'))?.toLowerCase() === 'object';
  return shown(entries.get('properties'))?.kind === 'dict' || entries.has('$schema');
}

/** Undefined if `convert` gives nothing for the option that is shown. */
export function mapChoice(choice: Choice, convert: (option: Value) => Value | undefined): Value | undefined {
  const converted = choice.options
    .filter((option) => !isNothing(option))
    .map((option) => convert(option) ?? (option.kind === 'unknown' ? option : undefined));
  const [first] = converted;
  return first && first.kind !== 'unknown'
    ? either(
        converted.map((option) => option ?? unknown(choice.at)),
        choice.at,
      )
    : undefined;
}

export interface Property {
  name: string;
  schema: Value;
  required: boolean;
  at?: Site;
}

export function objectSchema(properties: readonly Property[], rest: Unknown[] = []): Dict {
  const required = properties.filter((property) => property.required).map(({ name }) => text(name));
  const keys = new Map(properties.flatMap(({ name, at }) => (at ? [[name, at] as const] : [])));
  return record({
    type: 'object',
    properties: {
      ...dict(
        properties.map(({ name, schema }) => [name, schema]),
        rest,
      ),
      keys,
    },
    required: required.length > 0 ? list(required) : undefined,
  });
}

/** A copy of a schema with more keywords. */
export function extended(schema: Value, keywords: Parameters<typeof record>[0]): Dict {
  const base = schema.kind === 'dict' ? schema : dict([], schema.kind === 'unknown' ? [schema] : []);
  return { ...dict([...base.entries, ...record(keywords).entries], base.rest), keys: base.keys };
}

/** The JSON Schema `type` that all of the values have. */
export function commonType(values: readonly Value[]): string | undefined {
  const types = new Set(
    values.map(shown).flatMap((value) => {
      if (value.kind === 'scalar') return value.value === null ? 'null' : typeof value.value;
      return value.kind === 'text' ? 'string' : [];
    }),
  );
  return types.size === 1 ? [...types][0] : undefined;
}

/** As OpenAI's strict mode has it: every property required, no others allowed, and no default of null. */
export function strictly(schema: Value, depth: number = 0): Value {
  if (schema.kind === 'list')
    return { ...schema, items: schema.items.map((item) => strictly(item, depth + 1)) };
  if (schema.kind !== 'dict' || depth > 30) return schema;
  const each = (map: Dict): Dict => ({
    ...map,
    entries: new Map([...map.entries].map(([key, value]) => [key, strictly(value, depth + 1)])),
  });
  const made = extended(schema, {});
  for (const [key, value] of schema.entries) {
    if (key === 'default' && isNothing(value)) made.entries.delete(key);
    if (key === 'items' || key === 'anyOf') made.entries.set(key, strictly(value, depth + 1));
    if ((key !== 'properties' && key !== '$defs') || value.kind !== 'dict') continue;
    made.entries.set(key, each(value));
    if (key === '$defs') continue;
    made.entries.set('required', list([...value.entries.keys()].map((name) => text(name))));
    made.entries.set('additionalProperties', primitive(false));
  }
  return made;
}
