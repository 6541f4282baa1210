import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../errors.ts';

/** Replaces a file in one step, keeping its byte order mark. `change` gives undefined to leave it alone. */
export async function editFile(
  root: string,
  file: string,
  change: (text: string) => Promise<string | undefined> | string | undefined,
): Promise<boolean> {
  const path = resolve(root, file);
  const refuse = (error: unknown): never => {
    throw new InputError(
      `The file could not be changed (${messageOf(error)}), and is as it was.`,
      'Check its permissions.',
      { file },
    );
  };
  const original = await readFile(path, 'utf8').catch(refuse);
  const text = original.replace(/^\uFEFF/, '');
  const changed = await change(text);
  if (changed === undefined || changed === text) return false;
  await writeFileAtomic(path, original.slice(0, original.length - text.length) + changed).catch(refuse);
  return true;
}
