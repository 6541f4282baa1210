// What depends on the Zod that made a type: whether it is still an object, and whether JSON Schema can express it.

import type { Path } from '../../../../../model/json.ts';
import { extended } from '../../library/schemas.ts';
import type { AtLeast } from '../../publishing/versions.ts';
import type { Dict, Native, Value } from '../../values.ts';
import type { ZodType } from './zod-types.ts';

/** Where Zod was imported from. */
export interface ZodSource {
  /** Set by an import such as `zod/v4`, which both majors of the package offer. */
  major?: 3 | 4;
  /** The package's versions. */
  range: () => string;
}

export function isZod4({ major, range }: ZodSource, atLeast: AtLeast): boolean {
  return major ? major === 4 : atLeast(range(), '4.0.0');
}

/** Zod 3 wraps a type in another for these methods. Zod 4 keeps the type. */
const WRAPS_IN_ZOD_3 = /^(refine|superRefine|brand)$/;

/** The method that made it another kind of type, such as `transform`. It then has no `shape`. */
export function wrapperOf({ wrapped, source }: ZodType, atLeast: AtLeast): string | undefined {
  if (!wrapped || !source) return undefined;
  const isKept = WRAPS_IN_ZOD_3.test(wrapped.by) && isZod4(source, atLeast);
  return isKept ? wrapperOf(wrapped.type, atLeast) : wrapped.by;
}

/** A schema describes either what a type takes, or what parsing gives. */
export type Side = 'input' | 'output';

export interface Inexpressible {
  /** As it is written, such as `z.date()`. */
  written: string;
  /** The version of Zod from which it is expressible. */
  until?: string;
  source?: ZodSource;
  path?: Path;
}

/** Each note is an entry of the schema that holds a native value without JSON, so it is never written out. */
const notes = new WeakMap<Value, Inexpressible[]>();

/** Notes all that Zod 4 cannot express on one side of a type, whatever its schema holds further in. */
export function noted(json: Dict, side: Side, found: Inexpressible[]): Dict {
  const note: Native = { kind: 'native' };
  notes.set(note, found);
  return extended(json, { [`%${side}`]: note });
}

export function notedOnBothSides(json: Dict, found: Inexpressible): Dict {
  return noted(noted(json, 'input', [found]), 'output', [found]);
}

export function inexpressibleIn(schema: Value, side: Side): Inexpressible[] {
  const seen = new Set<Value>();
  const search = (value: Value, path: Path): Inexpressible[] => {
    if (seen.has(value)) return [];
    seen.add(value);
    if (value.kind === 'list') return value.items.flatMap((item, index) => search(item, [...path, index]));
    // A type with an unknown part may be replaced at run time.
    if (value.kind !== 'dict' || (value.rest.length > 0 && path.at(-1) !== 'properties')) return [];
    const note = value.entries.get(`%${side}`);
    const own = note && notes.get(note);
    return (
      own?.map((found) => ({ ...found, path: [...path, ...(found.path ?? [])] })) ??
      [...value.entries].flatMap(([key, entry]) => search(entry, [...path, key]))
    );
  };
  return search(schema, []);
}
