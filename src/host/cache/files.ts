import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

export function exists(path: string): boolean {
  return existsSync(path);
}

/** Undefined: the file is missing, or cannot be read. */
export function readBytes(folder: string, path: string): Promise<Buffer | undefined> {
  return readFile(join(folder, path)).catch(() => undefined);
}

/** Writes files into a folder of the cache, in their order and each in one step. It never fails. */
export async function cacheFiles(folder: string, files: ReadonlyMap<string, Buffer>): Promise<void> {
  try {
    for (const [path, bytes] of files) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFileAtomic(join(folder, path), bytes);
    }
    // A cache inside the repository must not look like a change to it.
    await writeFileAtomic(join(folder, '.gitignore'), '*\n');
  } catch {
    // A cache that cannot be written only costs the next run time.
  }
}
