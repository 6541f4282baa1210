import { groupBy } from '../../model/collections.ts';
import { LIMITS } from '../../model/limits.ts';
import { hash } from '../../model/text/hash.ts';

/** The entries of a tree that are no regular files. */
export interface Pointers {
  /** Each symbolic link, with its target as it is written. */
  links: ReadonlyMap<string, string>;
  /** Each submodule, with its commit. */
  submodules: ReadonlyMap<string, string>;
}

export interface LinkTargets {
  /** Each path that goes through a link, with the regular file that it reaches. */
  linked: Map<string, string>;
  unfollowed: Map<string, string>;
}

/** Linux follows no more links in one path, and holds no longer target. */
const MAX_HOPS = 40;
const MAX_TARGET_LENGTH = 4_096;

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** The entries of each folder. The root is ''. */
function foldersOf(paths: Iterable<string>): Map<string, string[]> {
  const all = new Set(paths);
  for (const path of all) if (path.includes('/')) all.add(parentOf(path));
  return groupBy(all, parentOf);
}

/** Where a link ends, if that is inside the tree, and what was passed on the way. Nothing on disk is looked at. */
function trace(link: string, { links, submodules }: Pointers): { end?: string; passed: string[] } {
  const passed: string[] = [];
  const ahead = link.split('/');
  let at = '';
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '' || name === '.') continue;
    if (name === '..' && at === '') return { passed };
    const next = name === '..' ? parentOf(at) : at ? `${at}/${name}` : name;
    const commit = submodules.get(next);
    if (commit) return { passed: [...passed, commit] };
    const target = links.get(next);
    if (target === undefined) at = next;
    else if (passed.push(target) > MAX_HOPS || target.length > MAX_TARGET_LENGTH) return { passed };
    else if (target === '' || target.startsWith('/')) return { passed };
    else ahead.unshift(...target.split('/'));
  }
  return { end: at, passed };
}

/** Works out all that the links lead to. A link to a folder above itself is entered once. */
export function linkTargets(files: ReadonlyMap<string, string>, pointers: Pointers): LinkTargets {
  const { links, submodules } = pointers;
  const linked = new Map<string, string>();
  const unfollowed = new Map(submodules);
  if (links.size === 0) return { linked, unfollowed };
  const folders = foldersOf([...files.keys(), ...links.keys(), ...submodules.keys()]);
  const traces = new Map([...links.keys()].toSorted().map((link) => [link, trace(link, pointers)]));

  // Breadth first, so that links which multiply each other use up the limit last.
  const queue = [...traces.keys()].map((link) => ({ path: link, entry: link, through: [] as string[] }));
  for (const { path, entry, through } of queue) {
    if (through.includes(entry)) continue;
    const { end, passed } = traces.get(entry) ?? { end: entry, passed: [] };
    const inside = end === undefined ? undefined : folders.get(end);
    if (end !== undefined && files.has(end)) linked.set(path, end);
    else if (!inside || queue.length + inside.length > LIMITS.folderFiles)
      unfollowed.set(path, submodules.get(entry) ?? hash(passed));
    else {
      const entered = links.has(entry) ? [...through, entry] : through;
      for (const one of inside)
        queue.push({ path: `${path}/${one.slice(one.lastIndexOf('/') + 1)}`, entry: one, through: entered });
    }
  }
  return { linked, unfollowed };
}
