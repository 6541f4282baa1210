// The version of an npm package, from package.json and the lockfile of npm, pnpm, Yarn or Bun.

import { parse } from 'jsonc-parser';
import { posix } from 'node:path';
import type { Json } from '../../../../../model/json.ts';
import { valueAt } from '../../../../../model/schema/parts.ts';
import { escapeRegExp } from '../../../../../model/text/patterns.ts';
import type { Project } from '../../project.ts';
import { installedRange, readOnce } from '../../publishing/versions.ts';

interface Wanted {
  dependency: string;
  /** The folder of the package that imports it, from the lockfile's. */
  folder: string;
  /** That package's name, and the range that it asks for. */
  owner?: string;
  declared?: string;
}

/** Gives the locked versions that may be the wanted one. */
type LockReader = (text: string, wanted: Wanted) => string[];

function stringAt(json: Json | undefined, ...path: string[]): string | undefined {
  const value = valueAt(json ?? null, path);
  return typeof value === 'string' ? value : undefined;
}

function captures(text: string, pattern: string): string[] {
  return Array.from(text.matchAll(new RegExp(pattern, 'gm')), ([, found = '']) => found);
}

// Lockfiles are large and machines write them, so each is searched by its layout and not parsed.
const npmLock: LockReader = (text, { dependency, folder }) => {
  const versionOf = (key: string): string[] =>
    captures(text, `"${escapeRegExp(key)}": ?\\{\\s*"version": ?"([^"]+)"`);
  for (let from = folder; ; from = posix.dirname(from)) {
    const found = versionOf(posix.join(from, 'node_modules', dependency));
    if (found.length > 0) return found;
    // The first format of the file has no paths.
    if (from === '.') return versionOf(dependency);
  }
};

const pnpmLock: LockReader = (text, { dependency, folder }) => {
  const importers = /^importers:/m.test(text)
    ? captures(text, `^  ['"]?${escapeRegExp(folder)}['"]?:\\n((?:(?:    .*)?\\n)*)`)
    : text.split(/^packages:/m, 1);
  const entry = `^ +['"]?${escapeRegExp(dependency)}['"]?:(?:\\n +specifier: .*\\n +version:)? (\\d+\\.\\d+\\.\\d+)`;
  return importers.flatMap((importer) => captures(importer, entry));
};

const yarnLock: LockReader = (text, { dependency, declared }) => {
  const versionsFor = (range: string): string[] =>
    captures(
      text,
      `^(?:\\S.*, )?"?${escapeRegExp(dependency)}@(?:npm:)?${range}"?(?:, .*)?:\\n  version:? "?([\\d.]+)`,
    );
  const exact = declared === undefined ? [] : versionsFor(escapeRegExp(declared));
  return exact.length > 0 ? exact : versionsFor('[^,\\n]*');
};

const bunLock: LockReader = (text, { dependency, owner }) => {
  const versionOf = (key: string): string[] =>
    captures(text, `"${escapeRegExp(key)}": ?\\[\\s*"${escapeRegExp(dependency)}@(\\d[^"]*)"`);
  const own = versionOf(`${owner}/${dependency}`);
  return own.length > 0 ? own : versionOf(dependency);
};

const LOCK_READERS = new Map([
  ['package-lock.json', npmLock],
  ['npm-shrinkwrap.json', npmLock],
  ['pnpm-lock.yaml', pnpmLock],
  ['yarn.lock', yarnLock],
  ['bun.lock', bunLock],
]);

export const VERSION_FILES: readonly string[] = ['package.json', ...LOCK_READERS.keys()];

const SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

/** The nearest package that depends on it. */
function dependentOf(dependency: string, from: string, project: Project): Wanted {
  const packages = project.filesAbove(from, 'package.json').map((path): Wanted => {
    const manifest = readOnce(project, path, 'json', (text): Json | undefined => parse(text));
    const declared = SECTIONS.map((section) => stringAt(manifest, section, dependency)).find(Boolean);
    return { dependency, folder: posix.dirname(path), owner: stringAt(manifest, 'name'), declared };
  });
  return packages.find(({ declared }) => declared) ?? packages[0] ?? { dependency, folder: '.' };
}

/** The versions of `dependency` that the file `from` may run on. */
export function npmRange(dependency: string, from: string, project: Project): string {
  const dependent = dependentOf(dependency, from, project);
  const manifest = posix.join(dependent.folder, 'package.json');
  const locks = [...LOCK_READERS].flatMap(([name, read]) =>
    project
      .filesAbove(manifest, name)
      .slice(0, 1)
      .map((path) => ({ path, read, root: posix.dirname(`/${path}`) })),
  );
  const nearest = Math.max(...locks.map(({ root }) => root.length));
  const locked = locks
    .filter(({ root }) => root.length === nearest)
    .flatMap(({ path, read, root }) => {
      const folder = posix.relative(root, `/${dependent.folder}`) || '.';
      const search = (text: string): string[] => read(text.replaceAll('\r', ''), { ...dependent, folder });
      return readOnce(project, path, `${dependency} ${folder}`, search) ?? [];
    });
  return installedRange(dependent.declared, locked);
}
