import { mkdir, readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError, messageOf } from '../../model/errors.ts';

function writeError(file: string, error: unknown): InputError {
  return new InputError(
    `The file could not be written (${messageOf(error)}), and is as it was.`,
    'Check its permissions.',
    { file },
  );
}

/** Writes a file in one step, so that it is never left half written. */
export async function saveFile(root: string, file: string, text: string): Promise<void> {
  const path = resolve(root, file);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, text);
  } catch (error) {
    throw writeError(file, error);
  }
}

/** Changes a file's text, keeping its byte order mark. `change` gives undefined to leave it alone. */
export async function editFile(
  root: string,
  file: string,
  change: (text: string) => Promise<string | undefined> | string | undefined,
): Promise<boolean> {
  const original = await readFile(resolve(root, file), 'utf8').catch((error: unknown) =>
    Promise.reject(writeError(file, error)),
  );
  const text = original.replace(/^\uFEFF/, '');
  const changed = await change(text);
  if (changed === undefined || changed === text) return false;
  await saveFile(root, file, original.slice(0, original.length - text.length) + changed);
  return true;
}
