import type { Project } from '../../project.ts';

export const VERSION_FILES = ['uv.lock', 'poetry.lock', 'pyproject.toml', 'requirements.txt'];

/**
 * The major version of a dependency: the locked one, or else the newest that the requirement allows, which is
 * Infinity without an upper bound. Undefined if the project does not depend on it.
 */
export function majorOf(dependency: string, from: string, project: Project): number | undefined {
  const known = project.derived(majors);
  const paths = VERSION_FILES.flatMap((name) => project.filesAbove(from, name).slice(0, 1));
  const found = paths.map((path) => {
    const text = project.want(path);
    const key = `${dependency} ${path}`;
    if (typeof text === 'string' && !known.has(key)) known.set(key, majorIn(text, dependency));
    return known.get(key);
  });
  return found.find((major) => major !== undefined);
}

function majors(): Map<string, number | undefined> {
  return new Map();
}

const PINNED_MAJOR = /(?:==|~=|\^) *(\d+)/;
/** Captures the major version, and the minor one unless it is zero. */
const UPPER_BOUND = /<=? *(\d+)(\.0*[1-9])?/;

function majorIn(text: string, dependency: string): number | undefined {
  const locked = new RegExp(`^name = "${dependency}"\\r?\\nversion = "(\\d+)`, 'm').exec(text)?.[1];
  if (locked) return Number(locked);
  const range = new RegExp(
    `(?:^|["'])${dependency}(?:\\[[\\w,]*\\])?( *[=<>~^][^\\n]*|["']?,?\\r?$)`,
    'm',
  ).exec(text)?.[1];
  if (range === undefined) return undefined;
  const [, pinned] = PINNED_MAJOR.exec(range) ?? [];
  const [, below, minor] = UPPER_BOUND.exec(range) ?? [];
  return pinned ? Number(pinned) : below ? Number(below) - (minor ? 0 : 1) : Infinity;
}
