import { apply } from '../../evaluator/calls.ts';
import { asDict, asList, valuesOf } from '../../evaluator/collections.ts';
import { commonType, extended, mapChoice } from '../../library/schemas.ts';
import { table } from '../../library/table.ts';
import type { Site } from '../../tree.ts';
import {
  NOTHING,
  dict,
  list,
  native,
  record,
  stringOf,
  text,
  type EvaluatedCall,
  type Native,
  type Value,
} from '../../values.ts';
import {
  FORMATS,
  METHODS,
  arrayType,
  enumType,
  objectOf,
  typeOf,
  unionType,
  zodValue,
  type ZodType,
} from './zod-types.ts';

type ZodMaker = (call: EvaluatedCall) => ZodType;

function plain(keywords: Parameters<typeof record>[0]): ZodMaker {
  return () => ({ json: record(keywords) });
}

function object(keywords: Parameters<typeof record>[0]): ZodMaker {
  return ({ args: [shape], at }) => {
    const make = (fields: Value | undefined): Value => objectOf(asDict(fields, at), record(keywords));
    return typeOf(shape?.kind === 'choice' ? mapChoice(shape, make) : make(shape));
  };
}

function items({ args, at }: EvaluatedCall, position: number = 0): Value[] {
  const given = args[position] ?? NOTHING;
  return given.kind === 'dict' ? valuesOf(given).items : asList(given, at).items;
}

/** A type that is being built further up, where `z.lazy` refers to it, accepts anything. */
function lazy({ args: [make = NOTHING], at, run }: EvaluatedCall): ZodType {
  const made = apply(make, [], at, run);
  return made.kind === 'unknown' ? { json: dict() } : typeOf(made);
}

const MAKERS = table<ZodMaker>({
  'string base64 cuid cuid2 ulid nanoid jwt stringbool': plain({ type: 'string' }),
  'number float32 float64': plain({ type: 'number' }),
  'int int32 bigint': plain({ type: 'integer' }),
  boolean: plain({ type: 'boolean' }),
  null: plain({ type: 'null' }),
  never: plain({ not: dict() }),
  'any unknown undefined void': () => ({ json: dict(), optional: true }),
  'custom instanceof json': plain({}),
  ...Object.fromEntries([...FORMATS].map(([name, format]) => [name, plain({ type: 'string', format })])),
  date: plain({ type: 'string', format: 'date-time' }),
  object: object({}),
  strictObject: object({ additionalProperties: false }),
  looseObject: object({ additionalProperties: dict() }),
  'array set': ({ args }) => arrayType(args[0]),
  tuple: (call) => ({
    json: record({ type: 'array', items: list(items(call).map((item) => typeOf(item).json)) }),
  }),
  'record partialRecord map': ({ args }) => ({
    json: record({
      type: 'object',
      additionalProperties: typeOf(args[1]?.kind === 'dict' ? args[0] : (args[1] ?? args[0])).json,
    }),
  }),
  'enum nativeEnum': (call) => enumType(items(call)),
  literal: ({ args: [value = NOTHING] }) =>
    value.kind === 'list'
      ? enumType(value.items)
      : { json: record({ type: commonType([value]), const: value }) },
  union: (call) => unionType(items(call)),
  discriminatedUnion: (call) => unionType(items(call, 1)),
  intersection: ({ args }) => ({ json: record({ allOf: list(args.map((arg) => typeOf(arg).json)) }) }),
  preprocess: ({ args }) => typeOf(args[1]),
  'pipe codec': ({ args }) => typeOf(args[0]),
  lazy,
});

function maker(name: string): Value | undefined {
  const make = MAKERS.get(name);
  const method = METHODS.get(name);
  if (!make)
    return (
      method &&
      native((call) => zodValue(method(typeOf(call.args[0]), { ...call, args: call.args.slice(1) })))
    );
  return native((call) => {
    const type = make(call);
    // Zod 3 takes `{ description }` as a last argument.
    const last = call.args.length > (/object|enum/i.test(name) ? 1 : 0) ? call.args.at(-1) : undefined;
    const description = last?.kind === 'dict' ? last.entries.get('description') : undefined;
    return zodValue(description ? { ...type, json: extended(type.json, { description }) } : type);
  });
}

/** Unless told otherwise, this describes the output of parsing, in which a field with a default is always there. */
function toJsonSchema({ args: [type, options], at }: EvaluatedCall): Value {
  const { json } = typeOf(type);
  const properties = json.entries.get('properties');
  if (properties?.kind !== 'dict' || stringOf(asDict(options, at).entries.get('io')) === 'input')
    return extended(json, {});
  const given = asList(json.entries.get('required') ?? NOTHING, at).items.map(stringOf);
  const names = [...properties.entries].filter(
    ([name, field]) => given.includes(name) || asDict(field, at).entries.has('default'),
  );
  return extended(json, { required: names.length > 0 ? list(names.map(([name]) => text(name))) : undefined });
}

const iso: Native = {
  kind: 'native',
  member: (name) => native(() => zodValue({ json: record({ type: 'string', format: FORMATS.get(name) }) })),
};

const zod: Native = {
  kind: 'native',
  member: (name) => {
    if (name === 'z' || name === 'coerce' || name === 'default') return zod;
    if (name === 'toJSONSchema') return native(toJsonSchema);
    return name === 'iso' ? iso : maker(name);
  },
};

/** `zod` or a subpath, capturing the export's name, or any package's `z`. */
const ZOD_ORIGIN = /^zod(?:\/[\w-]+)*(?:\.(\w+))?$|^[^()]+\.z$/;

/** Zod or one of its exports. Many packages pass it on as `z`. */
export function zodExport(origin: string, at: Site): Value | undefined {
  const [matched, name] = ZOD_ORIGIN.exec(origin) ?? [];
  if (!matched) return undefined;
  return name ? zod.member?.(name, at) : zod;
}
