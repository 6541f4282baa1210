import type { Revision } from '../../../host/revision/types.ts';
import { groupBy } from '../../../model/collections.ts';
import { memoized } from '../../../model/memo.ts';

/** The files below `prefix` whose paths, from there, match. */
export interface Listing {
  prefix: string;
  pattern: RegExp;
}

/** All that a reading has taken from a revision. */
export interface Uses {
  /** The files whose content counts. */
  contents: Set<string>;
  /** The paths of which it counts whether they exist. */
  lookedFor: Set<string>;
  listings: Listing[];
  /** The names that were looked for in every folder, as `namesIn` gives them. */
  names: Set<string>;
  /** For each file that was read, the answers by fact and by what was asked. It counts that the file can be read. */
  learnt: Map<string, Map<string, Map<string, unknown>>>;
  searches: { words: readonly string[]; extensions: readonly string[]; found: string[] }[];
}

/** A revision that notes each use of it. Whoever reads `unrecorded` must add to `uses` by itself. */
export interface RecordedRevision extends Revision {
  uses: Uses;
  unrecorded: Revision;
}

export function isListed(path: string, { prefix, pattern }: Listing): boolean {
  return path.startsWith(prefix) && pattern.test(path.slice(prefix.length));
}

/** The names of a path's folders, each with a slash after it, and of its file. */
export function namesIn(path: string): string[] {
  return path.split(/(?<=\/)/);
}

export const pathsByName: (files: Revision['files']) => Map<string, string[]> = memoized((files) => {
  const paths = [...files.keys()].flatMap((path) =>
    namesIn(path).map((_, last, names) => names.slice(0, last + 1).join('')),
  );
  const groups = groupBy(new Set(paths), (path) => namesIn(path).at(-1) ?? '');
  return new Map(Array.from(groups, ([name, all]) => [name, all.map((path) => path.replace(/\/$/, ''))]));
});

function recordedFiles(files: Revision['files'], uses: Uses): Revision['files'] {
  const listAll = (): void => void (uses.listings = [{ prefix: '', pattern: /^/ }]);
  const withIds = (): Revision['files'] => {
    listAll();
    for (const path of files.keys()) uses.contents.add(path);
    return files;
  };
  return {
    has: (path) => uses.lookedFor.add(path) && files.has(path),
    get: (path) => uses.contents.add(path) && files.get(path),
    keys: () => {
      listAll();
      return files.keys();
    },
    get size() {
      listAll();
      return files.size;
    },
    values: () => withIds().values(),
    entries: () => withIds().entries(),
    forEach: (visit) => withIds().forEach(visit),
    [Symbol.iterator]: () => withIds().entries(),
  };
}

export function recorded(unrecorded: Revision): RecordedRevision {
  const uses: Uses = {
    contents: new Set(),
    lookedFor: new Set(),
    listings: [],
    names: new Set(),
    learnt: new Map(),
    searches: [],
  };
  return {
    uses,
    unrecorded,
    linked: unrecorded.linked,
    unfollowed: unrecorded.unfollowed,
    files: recordedFiles(unrecorded.files, uses),
    read: (path) => uses.contents.add(path) && unrecorded.read(path),
    search: async (words, extensions) => {
      const found = await unrecorded.search(words, extensions);
      uses.searches.push({ words, extensions, found });
      return found;
    },
    close: async () => {},
  };
}
