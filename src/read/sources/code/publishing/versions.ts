// The versions of a dependency that a project may run on, as a range in npm's notation.

import { coerce, intersects, satisfies, validRange } from 'semver';
import { cached } from '../../../../model/memo.ts';
import type { Project } from '../project.ts';

export const ANY_VERSION = '*';

/** Whether the version that is installed from `range` is `version` or a later one. */
export type AtLeast = (range: string, version: string) => boolean;

/** With the newest version of every range, which is what a fresh install gives. */
export const newest: AtLeast = (range, version) => intersects(range, `>=${version}`);
export const oldest: AtLeast = (range, version) => !intersects(range, `<${version}`);

/**
 * The locked versions that the manifest allows. If it allows none of them, either the lockfile is stale or an
 * override is at work, so all of them and the manifest's range are possible.
 */
export function installedRange(declared: string | undefined, locked: readonly string[]): string {
  const range = validRange(declared ?? ANY_VERSION) ?? ANY_VERSION;
  const versions = locked.flatMap((version) => coerce(version)?.version ?? []);
  const allowed = versions.filter((version) => satisfies(version, range));
  return (allowed.length > 0 ? allowed : [range, ...versions]).join(' || ');
}

function answers(): Map<string, unknown> {
  return new Map();
}

/** What `read` makes of a manifest or lockfile, worked out once for each `question`. */
export function readOnce<T>(
  project: Project,
  path: string,
  question: string,
  read: (text: string) => T,
): T | undefined {
  const text = project.want(path);
  if (typeof text !== 'string') return undefined;
  return cached(project.derived(answers), `${path} ${question}`, () => read(text)) as T;
}
