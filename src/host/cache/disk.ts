import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Json } from '../../model/json.ts';
import { cached } from '../../model/memo.ts';
import { hash } from '../../model/text/hash.ts';
import type { Store } from '../types.ts';

export const ENTRIES = 'entries';

interface KeyGroup {
  path: string;
  entries: Promise<Map<string, Json>>;
  folderCreated: boolean;
}

/**
 * Keys that agree up to their last `/` form a group, which is read in one go. Each run appends to a log of its
 * own in the group's folder. So a killed run loses one line at most, and copying one cache over another merges
 * them. Where two runs hold one key, the run that started later wins, in every group alike.
 */
export function diskStore(folder: string): Store {
  const log = `${Date.now()}-${randomUUID()}.jsonl`;
  const groups = new Map<string, KeyGroup>();
  const groupOf = (key: string): KeyGroup => {
    const name = key.slice(0, key.lastIndexOf('/') + 1) || key;
    return cached(groups, name, () => {
      const path = join(folder, ENTRIES, hash(name).slice(0, 32));
      return { path, entries: readGroup(path), folderCreated: false };
    });
  };
  return {
    folder: async () => folder,
    get: async (key) => (await groupOf(key).entries).get(key),
    set: async (key, value) => {
      const group = groupOf(key);
      (await group.entries).set(key, value);
      try {
        if (!group.folderCreated) {
          mkdirSync(group.path, { recursive: true });
          // A cache inside the repository must not look like a change to it.
          writeFileSync(join(folder, ENTRIES, '.gitignore'), '*\n');
          group.folderCreated = true;
        }
        appendFileSync(join(group.path, log), `${JSON.stringify([key, value])}\n`);
      } catch {
        // A cache that cannot be written only costs the next run time.
      }
    },
  };
}

/** Deletes the groups that no run has read or written since `cutoff`. */
export async function prune(folder: string, cutoff: Date): Promise<void> {
  for (const name of await namesIn(join(folder, ENTRIES))) {
    const path = join(folder, ENTRIES, name);
    const group = await stat(path);
    if (group.isDirectory() && group.mtime < cutoff) await rm(path, { recursive: true });
  }
}

async function readGroup(path: string): Promise<Map<string, Json>> {
  const names = (await namesIn(path)).toSorted();
  const entries = new Map<string, Json>();
  for (const name of names) {
    const text = await readFile(join(path, name), 'utf8').catch(() => '');
    for (const line of text.split('\n')) {
      const entry = readEntry(line);
      if (entry) entries.set(...entry);
    }
  }
  if (names.length > 0) await utimes(path, new Date(), new Date()).catch(() => {});
  return entries;
}

function readEntry(line: string): [string, Json] | undefined {
  try {
    const entry: unknown = JSON.parse(line);
    return Array.isArray(entry) && entry.length === 2 ? [String(entry[0]), entry[1]] : undefined;
  } catch {
    return undefined;
  }
}

function namesIn(path: string): Promise<string[]> {
  return readdir(path).catch(() => []);
}
