import { parse } from 'jsonc-parser';
import { isObject, type Json, type JsonObject } from '../../../../../../model/json.ts';
import type { Project } from '../../../project.ts';

const parsedSettings = (): Map<string, JsonObject> => new Map();

/** A manifest or a tsconfig. Empty until it has been read. */
export function settingsIn(path: string, project: Project): JsonObject {
  const known = project.derived(parsedSettings);
  const text = known.has(path) ? undefined : project.text(path);
  if (text !== undefined) known.set(path, objectOf(parse(text)));
  return known.get(path) ?? {};
}

export function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

/** The strings in a target of `paths`, `exports` or `imports`, under any conditions. */
export function targets(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(targets) : [];
}

/** What a map of patterns makes of a specifier. An exact key comes first, and then the longest prefix. */
export function mapped(specifier: string, map: Json | undefined): string[] {
  const matches = Object.entries(objectOf(map)).flatMap(([key, target]) => {
    // In an import map, a key that ends in a slash is a prefix.
    const [prefix = '', suffix] = key.replace(/\/$/, '/*').split('*');
    if (suffix === undefined)
      return specifier === key ? { rank: key.length + 1, paths: targets(target) } : [];
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    const paths = targets(target).map((path) => path.replace(/\/$/, '/*').replaceAll('*', () => middle));
    return { rank: prefix.length, paths };
  });
  return matches.toSorted((a, b) => b.rank - a.rank).flatMap(({ paths }) => paths);
}
