import { posix } from 'node:path';
import { groupByEach } from '../../../../model/collections.ts';
import { cached } from '../../../../model/memo.ts';
import { languageOf } from '../languages/index.ts';
import type { Project } from '../project.ts';
import { fact, SPECIFIERS } from '../reuse/facts.ts';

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
/** Which of the words that it is asked about, with spaces between them, are on a line that imports. */
const NAMED_IN_IMPORTS = fact('named in imports', (text, _, about) => {
  const words = new Set(
    text
      .match(IMPORT_LINE)
      ?.join(' ')
      .match(/[\w-]+/g),
  );
  return about.split(' ').filter((word) => words.has(word));
});

/**
 * The files that may lead to one of the `targets` through imports. No other can name what these declare.
 * A file that names a target in an import is among them, even if the import cannot be resolved.
 */
export function filesLeadingTo(
  targets: readonly string[],
  sources: readonly string[],
  project: Project,
): Set<string> {
  const byStem = groupByEach(targets, (path) => [stemOf(path)]);
  const stems = [...byStem.keys()].join(' ');
  const expanded = new Map<readonly string[], string[]>();
  const importers = groupByEach(sources, (path) => {
    const language = languageOf(path);
    if (!language) return [];
    const resolved = (project.learn(SPECIFIERS, path, language) ?? []).flatMap((specifier) => {
      const paths = project.resolve(specifier, path, language) ?? [];
      return cached(expanded, paths, () => withPackages(paths, project));
    });
    const words = project.learn(NAMED_IN_IMPORTS, path, language, stems) ?? [];
    return [...new Set([...resolved, ...words.flatMap((word) => byStem.get(word) ?? [])])];
  });
  const found = new Set(targets);
  for (const path of found) for (const importer of importers.get(path) ?? []) found.add(importer);
  return found;
}
