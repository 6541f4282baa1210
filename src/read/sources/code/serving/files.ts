import { posix } from 'node:path';
import { groupByEach } from '../../../../model/collections.ts';
import { cached } from '../../../../model/memo.ts';
import { languageOf } from '../languages/index.ts';
import type { Project } from '../project.ts';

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

const IMPORT_LINE = /^.*\b(?:import|require|from|import_module)\b.*$/gm;

/**
 * The files that may lead to one of the `targets` through imports. No other can name what these declare.
 * A file that names a target in an import is among them, even if the import cannot be resolved.
 */
export function filesLeadingTo(
  targets: readonly string[],
  texts: ReadonlyMap<string, string>,
  project: Project,
): Set<string> {
  const byStem = groupByEach(targets, (path) => [stemOf(path)]);
  const expanded = new Map<readonly string[], string[]>();
  const importers = groupByEach(texts.keys(), (path) => {
    const [language, text = ''] = [languageOf(path), texts.get(path)];
    if (!language) return [];
    const resolved = language.imports.specifiersIn(text).flatMap((specifier) => {
      const paths = project.resolve(specifier, path, language) ?? [];
      return cached(expanded, paths, () => withPackages(paths, project));
    });
    const words =
      text
        .match(IMPORT_LINE)
        ?.join(' ')
        .match(/[\w-]+/g) ?? [];
    return [...new Set([...resolved, ...words.flatMap((word) => byStem.get(word) ?? [])])];
  });
  const found = new Set(targets);
  for (const path of found) for (const importer of importers.get(path) ?? []) found.add(importer);
  return found;
}
