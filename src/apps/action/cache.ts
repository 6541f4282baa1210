import { getInput, warning } from '@actions/core';
import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { diskStore, ENTRIES, prune } from '../../host/cache/disk.ts';
import type { Store } from '../../host/types.ts';
import { messageOf } from '../../model/errors.ts';

/** Kept apart, so that a few new samples do not upload an embedding model again. */
const PARTS = [ENTRIES, 'models'];
const UNUSED_DAYS = 14;

type Save = () => Promise<void>;

/**
 * Gives the work a store in `folder` that is restored from the Actions cache on first use, so that an unrelated
 * pull request waits for nothing. What the work added is saved, even if it failed.
 */
export async function withActionsCache<T>(folder: string, work: (cache: Store) => Promise<T>): Promise<T> {
  const disk = diskStore(folder);
  let restoring: Promise<Save[]> | undefined;
  const restored = (): Promise<Save[]> => (restoring ??= restore(folder));
  try {
    return await work({
      get: (key) => restored().then(() => disk.get(key)),
      set: (key, value) => restored().then(() => disk.set(key, value)),
      folder: () => restored().then(() => folder),
    });
  } finally {
    const saves = (await restoring) ?? [];
    if (saves.length > 0) await prune(folder, new Date(Date.now() - UNUSED_DAYS * 86_400_000)).catch(warn);
    await Promise.all(saves.map((save) => save()));
  }
}

async function restore(folder: string): Promise<Save[]> {
  // Only a runner sets this, and the package is slow to load.
  if (!process.env.ACTIONS_RUNTIME_TOKEN) return [];
  const cache = await import('@actions/cache');
  if (!cache.isFeatureAvailable()) return [];
  const restorePart = async (part: string): Promise<Save> => {
    const path = join(folder, part);
    // Entries cannot be replaced, so each save has a new key, and a restore takes the newest with the prefix.
    const prefix = `toolshift-1-${part}-`;
    const ownPrefix = `${prefix}${process.env.GITHUB_JOB}-`;
    const key = `${ownPrefix}${randomUUID()}`;
    const broughtByShards = (await listing(path)) !== '';
    await cache.restoreCache([path], key, [ownPrefix, prefix]).catch(warn);
    const before = await listing(path);
    return async () => {
      if (broughtByShards || (await listing(path)) !== before) await cache.saveCache([path], key).catch(warn);
    };
  };
  const saves = await Promise.all(PARTS.map(restorePart));
  // The job after the shards saves all their samples. One shard's would hide those from the next run.
  return getInput('shard') ? [] : saves;
}

/** No run changes another's files, so their names tell whether anything was added. */
async function listing(path: string): Promise<string> {
  const names = await readdir(path, { recursive: true }).catch((): string[] => []);
  return names.toSorted().join('\n');
}

function warn(error: unknown): void {
  warning(`The Actions cache could not be used, which only costs time: ${messageOf(error)}`);
}
