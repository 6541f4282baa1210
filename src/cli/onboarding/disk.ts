import { isUtf8 } from 'node:buffer';
import { lstatSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../../errors.ts';
import type { Disk } from '../../onboarding/types.ts';
import { readDiskFile } from '../../revision/disk.ts';

export function diskAt(root: string): Disk {
  const has = (file: string): boolean => {
    try {
      return Boolean(lstatSync(resolve(root, file)));
    } catch {
      return false;
    }
  };
  const append: Disk['append'] = async (file, text) => {
    const path = resolve(root, file);
    try {
      const before = has(file) ? await readFile(path) : Buffer.of();
      if (!isUtf8(before)) throw new Error('it is not in UTF-8');
      await mkdir(dirname(path), { recursive: true });
      await writeFileAtomic(path, Buffer.concat([before, Buffer.from(text)]));
    } catch (error) {
      throw new InputError(
        `The file cannot be written (${messageOf(error)}).`,
        'Check the file, and the permissions of its folder.',
        { file },
      );
    }
  };
  return { has, append, read: async (file) => (has(file) ? readDiskFile(resolve(root, file), file) : '') };
}
