import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readDiskFile } from '../../../host/revision/disk.ts';
import { editFile, saveFile } from '../../../host/workspace/edit.ts';
import type { Disk } from '../../onboarding/types.ts';

export function diskAt(root: string): Disk {
  const has = (file: string): boolean => existsSync(resolve(root, file));
  return {
    has,
    read: async (file) => (has(file) ? readDiskFile(resolve(root, file), file) : ''),
    append: async (file, text) => {
      await (has(file) ? editFile(root, file, (before) => before + text) : saveFile(root, file, text));
    },
  };
}
