import { groupBy } from '../../model/collections.ts';
import { linkTargets, type Pointers } from './link-targets.ts';
import { hasExtension, searchByReading } from './search.ts';
import type { Revision } from './types.ts';

/** A tree's entries by kind, each with git's id. */
export interface TreeEntries {
  files: Map<string, string>;
  links: Map<string, string>;
  submodules: Map<string, string>;
}

export function byMode(entries: Iterable<{ mode: string; path: string; id: string }>): TreeEntries {
  const tree: TreeEntries = { files: new Map(), links: new Map(), submodules: new Map() };
  for (const { mode, path, id } of entries) {
    if (mode.startsWith('100')) tree.files.set(path, id);
    else if (mode === '120000') tree.links.set(path, id);
    else if (mode === '160000') tree.submodules.set(path, id);
  }
  return tree;
}

/** Git keeps a link's target as the content of a blob. */
export async function readLinks(
  ids: ReadonlyMap<string, string>,
  readBlob: (id: string) => Promise<Buffer>,
): Promise<Map<string, string>> {
  return new Map(
    await Promise.all([...ids].map(async ([path, id]) => [path, (await readBlob(id)).toString()] as const)),
  );
}

/** A revision of regular files, with every path by which its links reach one of them. */
export function withLinks(revision: Revision, pointers: Pointers): Revision {
  const { linked, unfollowed } = linkTargets(revision.files, pointers);
  if (linked.size === 0) return { ...revision, unfollowed };
  const files = new Map(revision.files);
  // The target is part of the id, since a module's imports start from where it really is.
  for (const [path, file] of linked) files.set(path, `${revision.files.get(file)} ${file}`);
  const read: Revision['read'] = (path) => revision.read(linked.get(path) ?? path);
  const search: Revision['search'] = async (words, extensions) => {
    const found = await revision.search(words, extensions);
    const wanted = [...linked].filter(([path]) => hasExtension(path, extensions));
    const unsearched = new Set(wanted.flatMap(([, file]) => (hasExtension(file, extensions) ? [] : file)));
    const hits = new Set([...found, ...(await searchByReading([...unsearched], read, words))]);
    return [...found, ...wanted.flatMap(([path, file]) => (hits.has(file) ? path : []))].toSorted();
  };
  return { ...revision, files, linked, unfollowed, read, search };
}

/** The file's own path, whichever links lead to it. */
export function realPath({ linked }: Pick<Revision, 'linked'>, path: string): string {
  return linked?.get(path) ?? path;
}

/** One path for each file: its own if that is among them, and otherwise the first. */
export function distinctFiles(revision: Pick<Revision, 'linked'>, paths: readonly string[]): string[] {
  if (!revision.linked) return [...paths];
  const groups = groupBy(paths, (path) => realPath(revision, path));
  const kept = new Set([...groups].map(([file, group]) => (group.includes(file) ? file : group[0])));
  return paths.filter((path) => kept.has(path));
}
