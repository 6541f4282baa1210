import { hash } from '../text/hash.ts';
import { missingFile } from './decode.ts';
import type { Revision } from './types.ts';

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  const lower = path.toLowerCase();
  return extensions.some((extension) => lower.endsWith(extension));
}

const EMPTY: Revision = {
  files: new Map(),
  read: (path) => Promise.reject(missingFile(path)),
  search: async () => [],
  close: async () => {},
};

/** A revision with some files replaced or added, and nothing written to disk. */
export function overlay(revision: Revision, texts: ReadonlyMap<string, string>): Revision {
  return {
    files: new Map([...revision.files, ...[...texts].map(([path, text]) => [path, hash(text)] as const)]),
    read: async (path) => texts.get(path) ?? revision.read(path),
    search: async (words, extensions) => {
      const kept = (await revision.search(words, extensions)).filter((path) => !texts.has(path));
      const laid = [...texts]
        .filter(([path, text]) => hasExtension(path, extensions) && words.some((word) => text.includes(word)))
        .map(([path]) => path);
      return [...kept, ...laid].toSorted();
    },
    close: async () => {},
  };
}

export function memoryRevision(texts: Readonly<Record<string, string>>): Revision {
  return overlay(EMPTY, new Map(Object.entries(texts)));
}
