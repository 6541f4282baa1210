import { posix } from 'node:path';
import { groupBy } from '../../../../../model/collections.ts';
import type { Project } from '../../project.ts';

/** Each module and package, by its own name: `app/tools.py` and the folder `app/tools` are both under `tools`. */
function byName(project: Project): Map<string, string[]> {
  const paths = new Set<string>();
  for (const file of project.filesIn('.', /\.py$/)) {
    let path = file.slice(0, -'.py'.length);
    for (; path !== '.' && path !== '/' && !paths.has(path); path = posix.dirname(path)) paths.add(path);
  }
  return groupBy(paths, (path) => posix.basename(path));
}

/** A folder without `__init__.py` is a package with no file of its own. */
function filesAt(path: string, project: Project): string[] {
  return [posix.join(path, '__init__.py'), `${path}.py`]
    .filter((file) => project.files.has(file))
    .slice(0, 1);
}

/** These always import the library, even if the repository has a file or folder of that name. */
const NEVER_LOCAL =
  /^(typing|enum|dataclasses|textwrap|inspect|functools|os|pathlib|json|datetime|pydantic|fastmcp|collections)\b|^mcp(\.server|\.types|$)/;

export function resolve(specifier: string, from: string, project: Project): string[] | undefined {
  const [, dots = '', dotted = ''] = /^(\.*)(.*)$/.exec(specifier) ?? [];
  const relative = dotted.replaceAll('.', '/');
  if (dots) {
    const path = posix.join(posix.dirname(from), '../'.repeat(dots.length - 1), relative).replace(/\/$/, '');
    return dotted === '' || project.derived(byName).get(posix.basename(path))?.includes(path)
      ? filesAt(path, project)
      : undefined;
  }
  const path = NEVER_LOCAL.test(dotted) ? undefined : onSearchPath(relative, from, project);
  return path === undefined ? undefined : filesAt(path, project);
}

/** The folder of a package, in which a part after the first may hold only data. */
export function packageFolderOf(name: string, from: string, project: Project): string | undefined {
  const [top = '', ...rest] = name.split('.');
  const path = onSearchPath(top, from, project)?.concat(...rest.map((part) => `/${part}`));
  return path !== undefined && project.files.has(`${path}.py`) ? posix.dirname(path) : path;
}

function onSearchPath(relative: string, from: string, project: Project): string | undefined {
  const roots = (project.derived(byName).get(posix.basename(relative)) ?? [])
    .filter((path) => `${path}.py` !== from && (path === relative || path.endsWith(`/${relative}`)))
    .map((path) => path.slice(0, -relative.length))
    // A script imports what is beside it. Otherwise a search path is a folder that is no package.
    .filter((root) => from.startsWith(root) || !project.files.has(`${root}__init__.py`));
  const [root] = roots.toSorted(
    (a, b) => sharedFolders(b, from) - sharedFolders(a, from) || a.length - b.length,
  );
  return root === undefined ? undefined : root + relative;
}

function sharedFolders(root: string, from: string): number {
  const folders = from.split('/');
  return root.split('/').findIndex((folder, index) => folder !== folders[index]);
}

export function submodule(specifier: string, name: string): string {
  return specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`;
}

/** Captures the module, and the names that are imported from it. */
const IMPORT_STATEMENT = /^[ \t]*(?:from|import) ([\w.]+)(?: import (\([^()]*\)|.*))?/gm;

export function specifiersIn(text: string): string[] {
  return [...text.matchAll(IMPORT_STATEMENT)].flatMap(([, from = '', names = '']) => [
    from,
    ...(names.match(/\b[a-z]\w*/g) ?? []).map((name) => submodule(from, name)),
  ]);
}
