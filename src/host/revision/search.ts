import pLimit from 'p-limit';
import { cached } from '../../model/memo.ts';
import { hash } from '../../model/text/hash.ts';
import type { Revision } from './types.ts';

const MAX_OPEN_FILES = 64;
/** Past this many changed files, one more search by git is quicker than reading them. */
const MAX_FILES_TO_READ = 300;

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  const lower = path.toLowerCase();
  return extensions.some((extension) => lower.endsWith(extension));
}

export async function searchByReading(
  paths: readonly string[],
  read: (path: string) => Promise<string | Buffer>,
  words: readonly string[],
): Promise<string[]> {
  const hits = await pLimit(MAX_OPEN_FILES).map(paths, async (path) => {
    const content = await read(path).catch(() => '');
    return words.some((word) => content.includes(word));
  });
  return paths.filter((_, index) => hits[index]);
}

export function changedFiles(base: Revision, head: Revision): string[] {
  const paths = new Set([...base.files.keys(), ...head.files.keys()]);
  return [...paths].filter((path) => base.files.get(path) !== head.files.get(path));
}

/** The same two revisions, searching the files that they share only once. */
export function withSharedSearches(base: Revision, head: Revision): { base: Revision; head: Revision } {
  const answers = new Map<string, Promise<string[]>>();
  const searchHead: Revision['search'] = (words, extensions) =>
    cached(answers, hash([words, extensions]), () => head.search(words, extensions));
  const changed = changedFiles(base, head).filter((path) => base.files.has(path));
  const searchBase: Revision['search'] = async (words, extensions) => {
    const own = changed.filter((path) => hasExtension(path, extensions));
    if (own.length > MAX_FILES_TO_READ) return base.search(words, extensions);
    const shared = (await searchHead(words, extensions)).filter(
      (path) => base.files.get(path) === head.files.get(path),
    );
    return [...shared, ...(await searchByReading(own, (path) => base.read(path), words))].toSorted();
  };
  return { base: { ...base, search: searchBase }, head: { ...head, search: searchHead } };
}
