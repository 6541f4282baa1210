import { posix } from 'node:path';
import { groupBy, groupByEach } from '../../../../model/collections.ts';
import { cached } from '../../../../model/memo.ts';
import { languageOf } from '../languages/index.ts';
import type { Project } from '../project.ts';
import type { Survey } from './survey.ts';

const INDEX_FILE = /^(index|__init__)$/;

/** The last word of an import of this path. */
export function stemOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return INDEX_FILE.test(name) ? posix.basename(dir) : name;
}

/** The files that run because these are loaded: themselves, and those of the packages above them. */
export function withPackages(paths: readonly string[], project: Project): string[] {
  return paths.flatMap((path) => {
    const name = languageOf(path)?.links?.packageFile;
    return [path, ...(name ? project.filesAbove(path, name) : [])];
  });
}

function closure(start: Iterable<string>, next: ReadonlyMap<string, readonly string[]>): Set<string> {
  const found = new Set(start);
  for (const path of found) for (const other of next.get(path) ?? []) found.add(other);
  return found;
}

export interface FilesOfInterest {
  certain: string[];
  /** These only share a package with such a file. They matter if they use one of its names. */
  neighbours: string[];
}

/**
 * The files that lead to a `declaring` one through imports, since no other can name a tool, and those through
 * which they lead to a server. An import that names a declaring file counts even if it cannot be resolved.
 */
export function filesOfInterest(
  declaring: ReadonlySet<string>,
  surveys: ReadonlyMap<string, Survey>,
  project: Project,
): FilesOfInterest {
  const byStem = groupBy(declaring, stemOf);
  const expanded = new Map<readonly string[], string[]>();
  const imports = new Map<string, string[]>();
  for (const [path, { language, specifiers, moduleWords }] of surveys) {
    const resolved = specifiers.flatMap((specifier) => {
      const paths = project.resolve(specifier, path, language) ?? [];
      return cached(expanded, paths, () => withPackages(paths, project));
    });
    const isLike = (other: string): boolean => languageOf(other) === language;
    const named = moduleWords.flatMap((word) => byStem.get(word)?.filter(isLike) ?? []);
    imports.set(path, [...new Set([...resolved, ...named])]);
  }
  const importers = groupByEach(imports.keys(), (path) => imports.get(path) ?? []);
  const toTools = closure(declaring, importers);
  const servers = [...surveys].filter(([, { offersTools }]) => offersTools).map(([path]) => path);
  const toServers = closure(servers, importers);
  const leads = (path: string): boolean => toTools.has(path) || toServers.has(path);
  const isNeighbour = (path: string): boolean =>
    languageOf(path)?.links?.ownName !== undefined &&
    !declaring.has(path) &&
    !servers.includes(path) &&
    !imports.get(path)?.some((other) => leads(other) && posix.dirname(other) !== posix.dirname(path));
  const all = [...closure(toTools, imports)].filter(leads);
  return { certain: all.filter((path) => !isNeighbour(path)), neighbours: all.filter(isNeighbour) };
}
