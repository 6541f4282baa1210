import { apply } from '../../evaluator/calls.ts';
import { asDict, asList, valuesOf } from '../../evaluator/collections.ts';
import type { Run } from '../../evaluator/run.ts';
import { commonType, extended, mapChoice } from '../../library/schemas.ts';
import { table } from '../../library/table.ts';
import type { Site } from '../../tree.ts';
import {
  NOTHING,
  dict,
  list,
  native,
  record,
  type EvaluatedCall,
  type Native,
  type Value,
} from '../../values.ts';
import { toJsonSchema } from './converters.ts';
import { npmRange } from './versions.ts';
import { notedOnBothSides, type Inexpressible, type ZodSource } from './zod-source.ts';
import {
  FORMATS,
  METHODS,
  arrayType,
  enumType,
  isZod,
  objectOf,
  piped,
  tupleType,
  typeOf,
  unionType,
  wrapping,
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
  return made.kind === 'unknown' ? { json: dict() } : wrapping(typeOf(made), 'lazy');
}

const MAKERS = table<ZodMaker>({
  'string base64 cuid cuid2 ulid nanoid jwt stringbool': plain({ type: 'string' }),
  'number float32 float64': plain({ type: 'number' }),
  'int int32 uint32 bigint int64 uint64': plain({ type: 'integer' }),
  boolean: plain({ type: 'boolean' }),
  null: plain({ type: 'null' }),
  never: plain({ not: dict() }),
  'any unknown undefined void': () => ({ json: dict(), optional: true }),
  'custom instanceof json symbol nan': plain({}),
  ...Object.fromEntries([...FORMATS].map(([name, format]) => [name, plain({ type: 'string', format })])),
  date: plain({ type: 'string', format: 'date-time' }),
  object: object({}),
  strictObject: object({ additionalProperties: false }),
  looseObject: object({ additionalProperties: dict() }),
  'array set': ({ args }) => arrayType(args[0]),
  tuple: (call) => tupleType(items(call), call.args.slice(1).find(isZod)),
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
  preprocess: ({ args }) => wrapping(typeOf(args[1]), 'preprocess'),
  'pipe codec': ({ args }) => piped(typeOf(args[0]), args[1]),
  lazy,
});

/** The types on which Zod 4 throws when it writes JSON Schema. */
const INEXPRESSIBLE = /^(date|bigint|u?int64|symbol|undefined|void|nan|map|set|custom|instanceof)$/;

function inexpressible(name: string, { args }: EvaluatedCall): Inexpressible | undefined {
  if (name === 'record' && args.length === 1) return { written: 'z.record(value)', until: '4.4.0' };
  return INEXPRESSIBLE.test(name) ? { written: `z.${name}()` } : undefined;
}

type SourceOf = (run: Run) => ZodSource | undefined;

function maker(name: string, sourceOf: SourceOf): Value | undefined {
  const make = MAKERS.get(name);
  const method = METHODS.get(name);
  if (!make)
    return (
      method &&
      native((call) =>
        zodValue({
          ...method(typeOf(call.args[0]), { ...call, args: call.args.slice(1) }),
          source: typeOf(call.args[0]).source,
        }),
      )
    );
  return native((call) => {
    const type = make(call);
    // Zod 3 takes `{ description }` as a last argument.
    const last = call.args.length > (/object|enum/i.test(name) ? 1 : 0) ? call.args.at(-1) : undefined;
    const description = last?.kind === 'dict' ? last.entries.get('description') : undefined;
    const described = extended(type.json, { description });
    const found = inexpressible(name, call);
    const json = found ? notedOnBothSides(described, { ...found, source: sourceOf(call.run) }) : described;
    // These makers give the type that they are passed, which may be a dependency's.
    return zodValue({ ...type, json, source: type.wrapped ? type.source : sourceOf(call.run) });
  });
}

function moduleOf(sourceOf: SourceOf): Native {
  const iso: Native = {
    kind: 'native',
    member: (name) =>
      native(({ run }) =>
        zodValue({ json: record({ type: 'string', format: FORMATS.get(name) }), source: sourceOf(run) }),
      ),
  };
  const zod: Native = {
    kind: 'native',
    member: (name) => {
      if (name === 'z' || name === 'coerce' || name === 'default') return zod;
      if (name === 'toJSONSchema') return native(toJsonSchema);
      return name === 'iso' ? iso : maker(name, sourceOf);
    },
  };
  return zod;
}

/** `zod` or a subpath, capturing the subpath and the export's name, or any package's `z`. */
const ZOD_ORIGIN = /^zod((?:\/[\w-]+)*)(?:\.(\w+))?$|^[^()]+\.z$/;

/** Zod or one of its exports. Many packages pass it on as `z`. */
export function zodExport(origin: string, at: Site): Value | undefined {
  const [matched, subpath, name] = ZOD_ORIGIN.exec(origin) ?? [];
  if (!matched) return undefined;
  const major = subpath ? (subpath.startsWith('/v3') ? 3 : 4) : undefined;
  const zod = moduleOf(({ project }) =>
    subpath === undefined ? undefined : { major, range: () => npmRange('zod', at.file.path, project) },
  );
  return name ? zod.member?.(name, at) : zod;
}
