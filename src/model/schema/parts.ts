import { isObject, type Json, type JsonObject, type Path } from '../json.ts';
import { memoized } from '../memo.ts';

/** A subschema, and where it is written, from the root of the whole schema. */
export interface Part {
  schema: JsonObject;
  path: Path;
}

export function valueAt(root: Json | undefined, path: Readonly<Path>): Json | undefined {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Array.isArray(value) ? value[Number(key)] : value[key];
  }
  return value;
}

/** The boolean schemas become the objects that mean the same. */
export function partOf(value: Json | undefined, path: Path): Part {
  if (isObject(value)) return { schema: value, path };
  return { schema: value === false ? { not: {} } : {}, path };
}

export function declaresType({ type }: JsonObject, name: string): boolean {
  return type === name || (Array.isArray(type) && type.includes(name));
}

const HOLD_SCHEMAS = new Set(
  `items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties
   propertyNames allOf anyOf oneOf not if then else`.split(/\s+/),
);
const HOLD_NAMED_SCHEMAS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  '$defs',
  'definitions',
]);

function childrenOf({ schema, path }: Part): Part[] {
  return Object.entries(schema).flatMap(([keyword, held]) => {
    let entries: [Path, Json][] = [];
    if (HOLD_NAMED_SCHEMAS.has(keyword) && isObject(held)) {
      entries = Object.entries(held).map(([name, child]) => [[name], child]);
    } else if (HOLD_SCHEMAS.has(keyword)) {
      entries = Array.isArray(held) ? held.map((child, index) => [[index], child]) : [[[], held]];
    }
    return entries.flatMap(([step, child]) =>
      isObject(child) ? [{ schema: child, path: [...path, keyword, ...step] }] : [],
    );
  });
}

/** Every subschema as it is written, the root first. References are not followed. */
export const writtenParts = memoized((root: JsonObject): Part[] => {
  const parts: Part[] = [{ schema: root, path: [] }];
  for (const part of parts) for (const child of childrenOf(part)) parts.push(child);
  return parts;
});

export function stepsOf(fragment: string): string[] {
  // A stray `%` stays as it is, where decodeURIComponent would throw.
  const decoded = new URLSearchParams(`=${fragment.replace(/[&+]/g, encodeURIComponent)}`).get('') ?? '';
  return decoded
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** What a `$ref` points at within `root`. Nothing is ever fetched. */
export function referenced(root: JsonObject, reference: string): Part | undefined {
  const [address = '', fragment = ''] = reference.split('#');
  const resource =
    address === '' ? partOf(root, []) : writtenParts(root).find(({ schema }) => schema.$id === address);
  if (!resource || fragment === '') return resource;
  if (!fragment.startsWith('/')) {
    return writtenParts(root).find(
      ({ schema }) => schema.$anchor === fragment || schema.$id === `#${fragment}`,
    );
  }
  const steps = stepsOf(fragment);
  const target = valueAt(resource.schema, steps);
  return isObject(target) || typeof target === 'boolean'
    ? partOf(target, [...resource.path, ...steps])
    : undefined;
}
