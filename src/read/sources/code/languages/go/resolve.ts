import { posix } from 'node:path';
import { groupBy } from '../../../../../model/collections.ts';
import type { Project } from '../../project.ts';

function packages(project: Project): Map<string, string[]> {
  const files = [...project.files.keys()].filter(
    (path) => path.endsWith('.go') && !path.endsWith('_test.go'),
  );
  return groupBy(files, (path) => posix.dirname(path));
}

export function resolve(specifier: string, from: string, project: Project): string[] | undefined {
  if (specifier.startsWith('./')) return [posix.join(posix.dirname(from), specifier)];
  if (specifier === 'package') return project.derived(packages).get(posix.dirname(from));
  for (const manifest of project.above(from, 'go.mod')) {
    const module = /^module\s+"?([^\s"]+)/m.exec(project.text(manifest) ?? '')?.[1];
    if (!module || !`${specifier}/`.startsWith(`${module}/`)) continue;
    return project
      .derived(packages)
      .get(posix.join(posix.dirname(manifest), specifier.slice(module.length + 1)));
  }
  return undefined;
}

const DECLARATION =
  /^(?:func \((?:\w+ )?\*?(\w+)[^)\n]*\) |func |type |var |const |\t(?=\w+(?: +[\w.[\]*]+)? +(?:=|struct)))(\w+)/gm;
const declared = new Map<string, Set<string>>();

/** By the layout that gofmt gives every file, a package's names are found without parsing it. */
export function mayExport(text: string, name: string): boolean {
  const names =
    declared.get(text) ??
    new Set(Array.from(text.matchAll(DECLARATION), ([, type, own]) => `${type ? `${type}.` : ''}${own}`));
  if (declared.size > 2_000) declared.clear();
  declared.set(text, names);
  return names.has(name);
}

/** Its own package, those that it imports, and the text files that it embeds. */
export function specifiersIn(text: string): string[] {
  const found = text.matchAll(/^(?:\t|import )(?:\w+ )?"([\w./-]+)"\r?$|^\/\/go:embed (\S+\.(?:md|txt))/gm);
  return ['package', ...Array.from(found, ([, specifier, file]) => specifier ?? `./${file}`)];
}
