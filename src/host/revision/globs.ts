import { Minimatch } from 'minimatch';
import { posix } from 'node:path';
import type { Revision } from './types.ts';

export function isGlob(pattern: string): boolean {
  return /[*?{]|^!/.test(pattern);
}

/** A path as the user typed it, in the form that a revision uses. */
export function normalPath(typed: string): string {
  return posix.normalize(typed.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

/** Finds the glob that includes a path. A folder includes all below it, and a later `!glob` excludes. */
export function globMatcher(globs: readonly string[]): (path: string) => string | undefined {
  const matchers = globs.map((typed) => {
    const negated = typed.startsWith('!');
    const glob = normalPath(negated ? typed.slice(1) : typed);
    const patterns = [glob, posix.join(glob, '**')].map((pattern) => new Minimatch(pattern, { dot: true }));
    const matches = (path: string): boolean =>
      path === glob || path.startsWith(`${glob}/`) || patterns.some((pattern) => pattern.match(path));
    return { negated, glob, matches };
  });
  if (matchers[0]?.negated) matchers.unshift({ negated: false, glob: '**', matches: () => true });
  return (path) => {
    const last = matchers.findLast(({ matches }) => matches(path));
    return last?.negated ? undefined : last?.glob;
  };
}

export function filesMatching(revision: Pick<Revision, 'files'>, globs: readonly string[]): string[] {
  const globOf = globMatcher(globs);
  return [...revision.files.keys()].filter((path) => globOf(path) !== undefined).toSorted();
}
