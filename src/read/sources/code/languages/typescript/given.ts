// The kinds of value that code hands to an SDK as a schema, and the faults that several SDKs share.

import { acrossVersions, type Fault } from '../../publishing/faults.ts';
import type { AtLeast } from '../../publishing/versions.ts';
import { isNothing, type Dict, type Value } from '../../values.ts';
import {
  inexpressibleIn,
  isZod4,
  wrapperOf,
  type Inexpressible,
  type Side,
  type ZodSource,
} from './zod-source.ts';
import { isZod, objectOf, typeOf, type ZodType } from './zod-types.ts';

export type Given =
  /** A Zod type, or a plain object of them. */
  | { kind: 'type' | 'shape'; type: ZodType; source: ZodSource }
  /** An object with no Zod type in it, such as JSON Schema. */
  | { kind: 'data'; json: Dict };

const DATA_KINDS = new Set(['text', 'scalar', 'list', 'dict']);

/** Undefined unless the kind is known for certain. */
export function givenAs(value: Value | undefined): Given | undefined {
  if (value?.kind === 'native') {
    const type = typeOf(value);
    return type.source && type.json.rest.length === 0
      ? { kind: 'type', type, source: type.source }
      : undefined;
  }
  if (value?.kind !== 'dict' || value.type) return undefined;
  const entries = [...value.entries.values()].filter((entry) => !isNothing(entry));
  const [source, ...others] = entries.filter(isZod).map((entry) => typeOf(entry).source);
  const hasText = entries.some(({ kind }) => kind === 'text');
  if (source && !hasText && others.every((other) => other && other.major === source.major))
    return { kind: 'shape', type: typeOf(objectOf(value)), source };
  const isData =
    value.rest.length === 0 &&
    entries.every(({ kind }) => DATA_KINDS.has(kind)) &&
    entries.some(({ kind }) => kind === 'dict');
  return isData ? { kind: 'data', json: value } : undefined;
}

export function isZodObject(type: ZodType, atLeast: AtLeast): boolean {
  return type.shape !== undefined && wrapperOf(type, atLeast) === undefined;
}

/** Whether there is anything to lose, if the schema is published empty. */
export function hasParameters(given: Given): boolean {
  const { entries } = given.kind === 'data' ? given.json : given.type.json;
  const properties = entries.get('properties');
  if (properties) return properties.kind !== 'dict' || properties.entries.size > 0;
  return given.kind === 'data' || entries.has('anyOf') || entries.has('allOf');
}

const REMEDIES: [RegExp, string][] = [
  [/date/, 'Take a string: `z.iso.date()` or `z.iso.datetime()`.'],
  [/record/, 'Give the type of the keys too, as in `z.record(z.string(), value)`.'],
  [/transform/, 'Add `.pipe()` with the type of the result, or transform in the handler.'],
];

export function inexpressibleFault({ written, path }: Inexpressible, effect: Fault['effect']): Fault {
  return {
    key: 'inexpressible',
    effect,
    path,
    problem: `uses \`${written}\`, which Zod 4 cannot write as JSON Schema.`,
    remedy:
      REMEDIES.find(([pattern]) => pattern.test(written))?.[1] ??
      'Use a type that JSON has, and convert it in the handler.',
  };
}

/** The parts on which Zod 4 throws when it writes JSON Schema. `converts` says whether the SDK has it do so. */
export function inexpressibleFaults(
  given: Given | undefined,
  side: Side,
  effect: Fault['effect'],
  converts: (type: ZodType, atLeast: AtLeast) => boolean = () => true,
): (Fault | undefined)[] {
  if (!given || given.kind === 'data') return [];
  const { type, source } = given;
  return inexpressibleIn(type.json, side).map((found) =>
    acrossVersions((atLeast) => {
      if (!isZod4(source, atLeast) || !converts(type, atLeast)) return undefined;
      return found.until && atLeast(source.range(), found.until)
        ? undefined
        : inexpressibleFault(found, effect);
    }),
  );
}
