import { posix } from 'node:path';
import { groupBy } from '../../../../../model/collections.ts';
import type { Project } from '../../project.ts';

function packages(project: Project): Map<string, string[]> {
  const files = [...project.files.keys()].filter(
    (path) => path.endsWith('.go') && !path.endsWith('_test.go'),
  );
  return groupBy(files, (path) => posix.dirname(path));
}

const MODULE_PATH = /^module\s+"?([^\s"]+)/m;

export function resolve(specifier: string, from: string, project: Project): string[] | undefined {
  if (specifier.startsWith('./')) return [posix.join(posix.dirname(from), specifier)];
  if (specifier === 'package') return project.derived(packages).get(posix.dirname(from));
  for (const manifest of project.filesAbove(from, 'go.mod')) {
    const module = MODULE_PATH.exec(project.text(manifest) ?? '')?.[1];
    if (!module || !`${specifier}/`.startsWith(`${module}/`)) continue;
    return project
      .derived(packages)
      .get(posix.join(posix.dirname(manifest), specifier.slice(module.length + 1)));
  }
  return undefined;
}

/** Captures a method's receiver type, and the name that a line declares, alone or within a group. */
const DECLARATION =
  /^(?:func \((?:\w+ )?\*?(\w+)[^)\n]*\) |func |type |var |const |\t(?=\w+(?: +[\w.[\]*]+)? +(?:=|struct)))(\w+)/gm;
const declared = new Map<string, Set<string>>();

const KEPT_FILES = 2_000;

/** By the layout that gofmt gives every file, a package's names are found without parsing it. */
export function mayExport(text: string, name: string): boolean {
  const names =
    declared.get(text) ??
    new Set(Array.from(text.matchAll(DECLARATION), ([, type, own]) => `${type ? `${type}.` : ''}${own}`));
  if (declared.size > KEPT_FILES) declared.clear();
  declared.set(text, names);
  return names.has(name);
}

const IMPORT_OR_EMBED = /^(?:\t|import )(?:\w+ )?"([\w./-]+)"\r?$|^\/\/go:embed (\S+\.(?:md|txt))/gm;

/** Its own package, those that it imports, and the text files that it embeds. */
export function specifiersIn(text: string): string[] {
  const found = text.matchAll(IMPORT_OR_EMBED);
  return ['package', ...Array.from(found, ([, specifier, file]) => specifier ?? `./${file}`)];
}
