import { posix } from 'node:path';
import { GAP, stringOf, text, type EvaluatedCall, type Native, type Value } from '../values.ts';

/** Stands for the repository's root in `__dirname` and `__file__`. */
export const ROOT = '/repository/';

/** A path as the program gives it. It starts with `ROOT`, or is relative to the working directory. */
export interface GivenPath {
  path: string;
  /** It is only the default of something that can be set at run time. */
  isDefault?: boolean;
}

/** The path that each path object stands for. */
export const pathObjects: WeakMap<Native, GivenPath> = new WeakMap();

const WORKING_DIRECTORY = /^(process\.cwd|Deno\.cwd|os\.getcwd|pathlib\.Path\.cwd)\(\)$/;
const JOINED_PATH = /^(path\.(join|resolve)|os\.path\.join|path(\/filepath)?\.Join|str|os\.fspath)\(\)$/;
const MAX_DEPTH = 12;

/**
 * The path that a value names. The working directory stays an unknown, so that a description which mentions it
 * is not taken for known, and the path is worked out from how that unknown was made.
 */
export function givenPath(value: Value | undefined, depth: number = 0): GivenPath | undefined {
  const inner = (one: Value | undefined): GivenPath | undefined => givenPath(one, depth + 1);
  if (!value || depth > MAX_DEPTH) return undefined;
  if (value.kind === 'native') return pathObjects.get(value);
  if (value.kind === 'choice') {
    const first = inner(value.options[0]);
    return first && { ...first, isDefault: true };
  }
  if (value.kind === 'text') {
    if (!value.text.includes(GAP)) return { path: value.text, isDefault: value.gaps.length > 0 };
    const start = value.gaps.length === 1 && value.text.lastIndexOf(GAP) === 0 && inner(value.gaps[0]);
    return start ? { ...start, path: start.path + value.text.slice(GAP.length) } : undefined;
  }
  if (value.kind !== 'unknown') return undefined;
  if (value.name === 'pathname' || value.name === 'href') return inner(value.of);
  // A path object inside a string.
  if (!value.of && value.args?.length === 1 && value.args[0]?.kind === 'native') return inner(value.args[0]);
  if (WORKING_DIRECTORY.test(value.origin ?? '')) return { path: '.' };
  return JOINED_PATH.test(value.origin ?? '') ? joinedPath((value.args ?? []).map(inner)) : undefined;
}

/** A part that starts from the repository's root replaces those before it. */
export function joinedPath(parts: readonly (GivenPath | undefined)[]): GivenPath | undefined {
  if (!parts.every((part) => part !== undefined)) return undefined;
  const from = parts.findLastIndex(({ path }) => `${path}/`.startsWith(ROOT));
  return {
    path: posix.join(...parts.slice(Math.max(0, from)).map(({ path }) => path)),
    isDefault: parts.some(({ isDefault }) => isDefault),
  };
}

export function joinPaths({ args }: Pick<EvaluatedCall, 'args'>): Value | undefined {
  const isKnown = args.every((arg) => stringOf(arg) !== undefined);
  const whole = isKnown && joinedPath(args.map((arg) => givenPath(arg)));
  return whole ? text(whole.path) : undefined;
}

/** Where in the repository a path may be. The working directory is the package's folder, or one around the file. */
export function placesOf({ path }: GivenPath, { at, run }: Pick<EvaluatedCall, 'at' | 'run'>): string[] {
  if (`${path}/`.startsWith(ROOT)) return [posix.join('.', path.slice(ROOT.length), '.')];
  if (posix.isAbsolute(path)) return [];
  const folders = at.file.path.split('/').map((_, end, names) => names.slice(0, end).join('/') || '.');
  const isPackage = (folder: string): boolean =>
    at.file.language.packageManifests.some((name) => run.project.files.has(posix.join(folder, name)));
  const starts = new Set([folders.findLast(isPackage) ?? '.', ...folders]);
  return [...starts].map((folder) => posix.join(folder, path, '.'));
}
