// The JSON Schema that is reflected from a struct and its tags.

import { attributeArguments } from '../../evaluator/attributes.ts';
import { apply } from '../../evaluator/calls.ts';
import { classMember } from '../../evaluator/classes.ts';
import { evaluate } from '../../evaluator/expressions.ts';
import type { Run } from '../../evaluator/run.ts';
import { extended, objectSchema, type SchemaProperty } from '../../library/schemas.ts';
import { table } from '../../library/table.ts';
import { STEP_COSTS } from '../../limits.ts';
import type { Site } from '../../tree.ts';
import {
  dict,
  list,
  nameOf,
  primitive,
  record,
  stringOf,
  text,
  type Class,
  type Dict,
  type TextValue,
  type Value,
} from '../../values.ts';
import { schema } from './schema.ts';

/**
 * For the official SDK a `jsonschema` tag is a description. For invopop/jsonschema it is a list of keywords, and a
 * field without `omitempty` is required too. In-house helpers mostly set it to require only the `tagged` fields.
 */
export type TagDialect = 'official' | 'invopop' | 'tagged';

const BASIC_TYPES = table<Parameters<typeof record>[0]>({
  'string Time': { type: 'string' },
  bool: { type: 'boolean' },
  'int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 Duration': { type: 'integer' },
  'float32 float64': { type: 'number' },
  'any RawMessage': {},
});

function nullable(inner: Dict, dialect: TagDialect): Dict {
  const type = inner.entries.get('type');
  return dialect === 'official' && type?.kind === 'text'
    ? extended(inner, { type: list([text('null'), type]) })
    : inner;
}

export function reflected(type: Value, dialect: TagDialect, run: Run, enclosing: Value[] = []): Dict {
  run.step(STEP_COSTS.reflectedType);
  if (type.kind === 'class')
    return enclosing.includes(type)
      ? record({ type: 'object' })
      : structSchema(type, dialect, run, [...enclosing, type]);
  if (type.kind !== 'unknown') return dict();
  const inner = (): Dict => (type.args?.[0] ? reflected(type.args[0], dialect, run, enclosing) : dict());
  if (type.name === '*') return enclosing.length === 0 ? inner() : nullable(inner(), dialect);
  if (type.name === '[]')
    return nullable(record({ type: 'array', items: orTrue(inner(), type.args?.[0], dialect) }), dialect);
  if (type.name === 'map')
    return record({
      type: 'object',
      additionalProperties: nameOf(type.args?.[0]) === 'any' ? dialect === 'official' || undefined : inner(),
    });
  const plain = BASIC_TYPES.get(nameOf(type));
  return plain ? record(plain) : dict([], [type]);
}

function structSchema(type: Class, dialect: TagDialect, run: Run, enclosing: Value[]): Dict {
  const custom = dialect !== 'official' ? classMember([type], 'JSONSchema', dict(), type.node.at) : undefined;
  const own = custom && schema(apply(custom, [], type.node.at, run), run);
  if (own?.kind === 'dict') return own;
  return extended(objectSchema(propertiesOf(type, dialect, run, enclosing)), {
    additionalProperties: dialect === 'official' ? false : undefined,
  });
}

export interface JsonField {
  name: string;
  at: Site;
  type: Value;
  /** The options of its `json` tag, such as `omitempty`. */
  flags: string[];
  tag: (key: string) => TextValue | undefined;
}

/** The fields that encoding/json writes, with those of embedded structs among them. */
export function jsonFields(struct: Class, embedders: Value[] = []): JsonField[] {
  return struct.node.fields.flatMap((field): JsonField[] => {
    const tag = (key: string): TextValue | undefined => {
      const [value] = attributeArguments(field, key, struct.scope) ?? [];
      return value?.kind === 'text' ? value : undefined;
    };
    const [name, ...flags] = tag('json')?.text.split(',') ?? [];
    const type = field.type && evaluate(field.type, struct.scope);
    if (!type || name === '-' || /^[a-z_]/.test(field.name)) return [];
    if (field.name || name) return [{ name: name || field.name, at: field.at, type, flags, tag }];
    struct.scope.run.step(STEP_COSTS.reflectedType);
    return type.kind === 'class' && !embedders.includes(type) ? jsonFields(type, [...embedders, struct]) : [];
  });
}

function isAny(type: Value | undefined): boolean {
  return type?.kind === 'unknown' && (type.name === '*' ? isAny(type.args?.[0]) : type.name === 'any');
}

/** The official library writes a schema that has no keyword as `true`. */
function orTrue(json: Dict, type: Value | undefined, dialect: TagDialect): Value {
  return dialect === 'official' && isAny(type) && json.entries.size === 0 ? primitive(true) : json;
}

function isRequired({ flags, tag }: JsonField, dialect: TagDialect): boolean {
  if (dialect === 'official') return !flags.includes('omitempty') && !flags.includes('omitzero');
  const isTagged = tag('jsonschema')?.text.split(',').includes('required') ?? false;
  return isTagged || (dialect === 'invopop' && !flags.includes('omitempty'));
}

function propertiesOf(struct: Class, dialect: TagDialect, run: Run, enclosing: Value[]): SchemaProperty[] {
  return jsonFields(struct).map((field) => {
    const { name, at, type, tag } = field;
    const base = reflected(type, dialect, run, enclosing);
    const keywords =
      dialect === 'official' ? { description: tag('jsonschema') } : keywordsOf(tag('jsonschema'), base);
    const required = isRequired(field, dialect);
    const described = extended(extended(base, keywords), { description: tag('jsonschema_description') });
    return { name, at, schema: orTrue(described, type, dialect), required };
  });
}

const TEXT_KEYWORD = /^(description|title|pattern|format)$/;
const BOOLEAN_OR_NUMBER = /^(true|false|-?[\d.]+)$/;
const SINGLE_VALUE_KEYWORD = /^(description|title|pattern|format|default|(min|max)(imum|Length|Items))$/;

function keywordsOf(tag: TextValue | undefined, base: Dict): Record<string, Value> {
  const keywords = new Map<string, Value>();
  const isText = stringOf(base.entries.get('type')) === 'string';
  for (const part of tag?.text.split(/(?<!\\),/) ?? []) {
    const [, key = '', content = ''] = /^(\w+)=([^]*)$/.exec(part.replaceAll('\\,', ',')) ?? [];
    const takesText = TEXT_KEYWORD.test(key) || (isText && /^(enum|default)$/.test(key));
    const value =
      takesText || !BOOLEAN_OR_NUMBER.test(content)
        ? text(content, tag?.pieces)
        : primitive(/^[tf]/.test(content) ? content === 'true' : Number(content));
    const earlier = keywords.get(key);
    if (key === 'enum') keywords.set(key, list([...(earlier?.kind === 'list' ? earlier.items : []), value]));
    else if (SINGLE_VALUE_KEYWORD.test(key)) keywords.set(key, value);
  }
  return Object.fromEntries(keywords);
}

const KEYWORD_TAG = /jsonschema:"(required[,"]|[^"]*\bdescription=)|jsonschema_description:/;

/** Which kind of tag a struct has, for a handler that is given to an in-house helper. */
export function tagDialectOf(type: Value): TagDialect {
  const struct = type.kind === 'unknown' ? type.args?.[0] : type;
  const source = struct?.kind === 'class' ? struct.node.at.file.text : '';
  return KEYWORD_TAG.test(source) ? 'tagged' : 'official';
}
