import { minimatch } from 'minimatch';
import type { Tool } from './tool.ts';

/** Whether a name matches a list of globs, in which a later `!glob` takes names out again. */
export function matchesGlobs(name: string, globs: readonly string[]): boolean {
  let matched = globs[0]?.startsWith('!') ?? false;
  for (const glob of globs) {
    const negated = glob.startsWith('!');
    if (minimatch(name, negated ? glob.slice(1) : glob, { dot: true })) matched = !negated;
  }
  return matched;
}

/** The tools that a role with these globs is offered. */
export function toolsMatching(tools: readonly Tool[], globs: readonly string[]): Tool[] {
  return tools.filter((tool) => matchesGlobs(tool.name, globs));
}
