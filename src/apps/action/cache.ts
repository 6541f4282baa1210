import { warning } from '@actions/core';
import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { diskStore, ENTRIES, prune } from '../../host/cache/disk.ts';
import type { Env, Store } from '../../host/types.ts';
import { messageOf } from '../../model/errors.ts';

/** Each is a cache entry of its own, so that a few new samples do not upload an embedding model again. */
const SUBFOLDERS = [ENTRIES, 'models'];
/** Samples that no run has used for this long are left out of the next save. */
const MAX_UNUSED_MS = 14 * 24 * 60 * 60 * 1000;

interface ActionsCacheOptions {
  env: Env;
  folder: string;
  /** False: the folder is restored, and never uploaded. */
  save: boolean;
}

/** Saves one subfolder, if anything was added to it. */
type Upload = () => Promise<void>;

/**
 * Gives the work a store in `folder` that is restored from the Actions cache on first use, so that an unrelated
 * pull request waits for nothing. What the work added is saved, even if it failed.
 */
export async function withActionsCache<T>(
  { env, folder, save }: ActionsCacheOptions,
  work: (cache: Store) => Promise<T>,
): Promise<T> {
  const disk = diskStore(folder);
  let restoring: Promise<Upload[]> | undefined;
  const restored = (): Promise<Upload[]> => (restoring ??= restore(env, folder));
  try {
    return await work({
      get: (key) => restored().then(() => disk.get(key)),
      set: (key, value) => restored().then(() => disk.set(key, value)),
      folder: () => restored().then(() => folder),
    });
  } finally {
    const uploads = (await restoring) ?? [];
    if (save && uploads.length > 0) {
      await prune(folder, new Date(Date.now() - MAX_UNUSED_MS)).catch(warn);
      await Promise.all(uploads.map((upload) => upload()));
    }
  }
}

async function restore(env: Env, folder: string): Promise<Upload[]> {
  // Only a runner sets this, and the package is slow to load.
  if (!env.ACTIONS_RUNTIME_TOKEN) return [];
  const cache = await import('@actions/cache');
  if (!cache.isFeatureAvailable()) return [];
  const restoreSubfolder = async (subfolder: string): Promise<Upload> => {
    const path = join(folder, subfolder);
    // Entries cannot be replaced, so each save has a new key, and a restore takes the newest with the prefix.
    const prefix = `toolshift-1-${subfolder}-`;
    const ownPrefix = `${prefix}${env.GITHUB_JOB}-`;
    const key = `${ownPrefix}${randomUUID()}`;
    // Files that are there before the restore came from the shards' artifacts, and are not in the cache yet.
    const broughtByShards = (await fileNames(path)) !== '';
    await cache.restoreCache([path], key, [ownPrefix, prefix]).catch(warn);
    const before = await fileNames(path);
    return async () => {
      if (broughtByShards || (await fileNames(path)) !== before)
        await cache.saveCache([path], key).catch(warn);
    };
  };
  return Promise.all(SUBFOLDERS.map(restoreSubfolder));
}

/** No run changes another's files, so their names tell whether anything was added. */
async function fileNames(path: string): Promise<string> {
  const names = await readdir(path, { recursive: true }).catch((): string[] => []);
  return names.toSorted().join('\n');
}

function warn(error: unknown): void {
  warning(`The Actions cache could not be used, which only costs time: ${messageOf(error)}`);
}
