import { cpSync, lstatSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import { grouped } from '../../model/text/phrases.ts';
import { decode, missingFile } from './decode.ts';
import { gitRecords, gitSearch } from './git-command.ts';
import { scratchFolder } from './scratch.ts';
import { hasExtension, searchByReading } from './search.ts';
import type { Revision } from './types.ts';

const NEVER_WALKED = new Set(['.git', 'node_modules', '.venv', '__pycache__']);

export async function readDiskFile(path: string, shownAs: string): Promise<string> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') throw missingFile(shownAs);
    throw new InputError(`The file cannot be read (${messageOf(error)}).`, 'Check its permissions.', {
      file: shownAs,
    });
  });
  return decode(shownAs, bytes);
}

/** An id for a file that git has not hashed, or undefined when it is no regular file. */
function diskId(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? `${path}:${stats.size}:${stats.ctimeMs}` : undefined;
}

function diskRevision(root: string, files: Map<string, string>, search: Revision['search']): Revision {
  const copy = scratchFolder(async (target) => {
    for (const path of files.keys()) cpSync(join(root, path), join(target, path));
  });
  return {
    files,
    search,
    read: (path) =>
      files.has(path) ? readDiskFile(join(root, path), path) : Promise.reject(missingFile(path)),
    folder: async (clean) => (clean ? copy.folder() : root),
    close: async () => copy.remove(),
  };
}

/** A repository's files as they are now, with those that git does not track yet and does not ignore. */
export async function workingTree(root: string): Promise<Revision> {
  const [staged, differing] = await Promise.all([
    gitRecords(root, ['ls-files', '-z', '--stage']),
    gitRecords(root, ['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
  ]);
  const files = new Map<string, string>();
  for (const entry of staged) {
    const [mode, id = ''] = entry.split(' ', 2);
    if (mode?.startsWith('100')) files.set(entry.slice(entry.indexOf('\t') + 1), id);
  }
  for (const path of differing) {
    const id = diskId(join(root, path));
    if (id) files.set(path, id);
    else files.delete(path);
  }
  return diskRevision(root, files, async (words, extensions) =>
    (await gitSearch(root, undefined, words, extensions)).filter((path) => files.has(path)),
  );
}

function walk(root: string, under: string, deep: boolean, files: Map<string, string>): void {
  for (const entry of readdirSync(join(root, under), { withFileTypes: true })) {
    const path = under + entry.name;
    if (deep && entry.isDirectory() && !NEVER_WALKED.has(entry.name)) walk(root, `${path}/`, deep, files);
    const id = entry.isFile() && diskId(join(root, path));
    if (id) files.set(path, id);
    if (files.size > LIMITS.folderFiles) {
      throw new InputError(
        `The folder holds more than ${grouped(LIMITS.folderFiles)} files.`,
        'Run Toolshift in a smaller folder, or in a git repository.',
        { file: root },
      );
    }
  }
}

/** A plain folder, without git. Unless `deep`, only the files that lie directly in it. */
export function folderRevision(root: string, deep: boolean = true): Revision {
  const files = new Map<string, string>();
  walk(root, '', deep, files);
  return diskRevision(root, files, (words, extensions) =>
    searchByReading(
      [...files.keys()].filter((path) => hasExtension(path, extensions)).toSorted(),
      (path) => readFile(join(root, path)),
      words,
    ),
  );
}
