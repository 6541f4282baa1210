import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Shelf } from '../types.ts';
import { cacheFiles, readBytes } from './files.ts';

export const READINGS = 'readings';
export const READING_EXTENSION = '.toolshift-reading';
/** Under all labels together. The oldest make room. */
const MAX_KEPT = 32;

function checksum(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex').slice(0, 32);
}

/** Keeps each item in a file that is named by its time, its label and its checksum. */
export function diskShelf(cacheFolder: () => Promise<string>): Shelf {
  const open = async (): Promise<{ folder: string; newestFirst: string[] }> => {
    const folder = join(await cacheFolder(), READINGS);
    const names = await readdir(folder).catch((): string[] => []);
    const kept = names.filter((name) => name.endsWith(READING_EXTENSION));
    return { folder, newestFirst: kept.toSorted().toReversed() };
  };
  return {
    async *under(label) {
      const { folder, newestFirst } = await open();
      for (const name of newestFirst.filter((one) => one.includes(`-${label}-`))) {
        const bytes = await readBytes(folder, name);
        if (bytes && name.endsWith(checksum(bytes) + READING_EXTENSION)) yield bytes;
      }
    },
    add: async (label, bytes) => {
      const { folder, newestFirst } = await open();
      const name = `${Date.now()}-${label}-${checksum(bytes)}${READING_EXTENSION}`;
      await cacheFiles(folder, new Map([[name, bytes]]));
      for (const old of newestFirst.slice(MAX_KEPT - 1)) await rm(join(folder, old)).catch(() => {});
    },
  };
}
