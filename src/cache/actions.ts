import { warning } from '@actions/core';
import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../errors.ts';
import { ENTRIES, prune } from './disk.ts';

/** Kept apart, so that a few new samples do not upload an embedding model again. */
const PARTS = [ENTRIES, 'models'];
const UNUSED_DAYS = 14;

/** Restores `folder` from the Actions cache, does the work, and saves what it added, even if it failed. */
export async function withActionsCache<T>(folder: string, work: () => Promise<T>): Promise<T> {
  // Only a runner sets this, and the package is slow to load.
  if (!process.env.ACTIONS_RUNTIME_TOKEN) return work();
  const cache = await import('@actions/cache');
  if (!cache.isFeatureAvailable()) return work();

  const saves = await Promise.all(
    PARTS.map(async (part) => {
      const path = join(folder, part);
      // Entries cannot be replaced, so each save has a new key, and a restore takes the newest with the prefix.
      const prefix = `toolshift-1-${part}-`;
      const ownPrefix = `${prefix}${process.env.GITHUB_JOB}-`;
      const key = `${ownPrefix}${randomUUID()}`;
      const broughtByShards = (await listing(path)) !== '';
      await cache.restoreCache([path], key, [ownPrefix, prefix]).catch(warn);
      const restored = await listing(path);
      return async (): Promise<void> => {
        if (broughtByShards || (await listing(path)) !== restored)
          await cache.saveCache([path], key).catch(warn);
      };
    }),
  );
  try {
    return await work();
  } finally {
    await prune(folder, new Date(Date.now() - UNUSED_DAYS * 86_400_000)).catch(warn);
    await Promise.all(saves.map((save) => save()));
  }
}

/** No run changes another's files, so their names tell whether anything was added. */
async function listing(path: string): Promise<string> {
  const names = await readdir(path, { recursive: true }).catch(() => []);
  return names.toSorted().join('\n');
}

function warn(error: unknown): void {
  warning(`The Actions cache could not be used, which only costs time: ${messageOf(error)}`);
}
