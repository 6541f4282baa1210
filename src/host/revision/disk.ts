import { cpSync, existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { InputError, messageOf } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import { grouped } from '../../model/text/phrases.ts';
import { blobReader } from './blobs.ts';
import { decode, missingFile } from './decode.ts';
import { gitRecords, gitSearch } from './git-command.ts';
import { byMode, readLinks, withLinks, type TreeEntries } from './links.ts';
import { scratchFolder } from './scratch.ts';
import { hasExtension, searchByReading } from './search.ts';
import type { Revision } from './types.ts';

const NEVER_WALKED = new Set(['.git', 'node_modules', '.venv', '__pycache__']);
/** A file that git was told not to look at, so that its id in the index may be stale. */
const UNWATCHED_FILE = /^[a-zS] 100/;

export async function readDiskFile(path: string, shownAs: string): Promise<string> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') throw missingFile(shownAs);
    throw new InputError(`The file cannot be read (${messageOf(error)}).`, 'Check its permissions.', {
      file: shownAs,
    });
  });
  return decode(shownAs, bytes);
}

/** Notes what is at a path that git has not hashed. Its `links` hold targets, not ids. */
function noteFromDisk(root: string, path: string, { files, links, submodules }: TreeEntries): void {
  const place = join(root, path);
  const stats = lstatSync(place, { throwIfNoEntry: false });
  if (stats?.isFile()) files.set(path, `${place}:${stats.size}:${stats.ctimeMs}`);
  else files.delete(path);
  if (stats?.isSymbolicLink()) links.set(path, readlinkSync(place).replaceAll(sep, '/'));
  else links.delete(path);
  if (!stats?.isDirectory()) submodules.delete(path);
  else if (submodules.has(path)) submodules.set(path, `${submodules.get(path)} modified`);
}

function diskRevision(root: string, tree: TreeEntries, search: Revision['search']): Revision {
  const { files, links } = tree;
  const copy = scratchFolder(async (target) => {
    for (const path of [...files.keys(), ...links.keys()])
      cpSync(join(root, path), join(target, path), { verbatimSymlinks: true });
  });
  const regular: Revision = {
    files,
    search,
    read: (path) =>
      files.has(path) ? readDiskFile(join(root, path), path) : Promise.reject(missingFile(path)),
    folder: async (clean) => (clean ? copy.folder() : root),
    close: async () => copy.remove(),
  };
  return withLinks(regular, tree);
}

/** A repository's files as they are now, with those that git does not track yet and does not ignore. */
export async function workingTree(root: string): Promise<Revision> {
  const [staged, differing] = await Promise.all([
    gitRecords(root, ['ls-files', '-z', '--stage', '-v']),
    gitRecords(root, ['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
  ]);
  const pathOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const index = byMode(
    staged.map((entry) => {
      const [, mode = '', id = ''] = entry.split(' ', 3);
      return { mode, id, path: pathOf(entry) };
    }),
  );
  const tree = { ...index, links: await readLinks(index.links, blobReader(root)) };
  const unwatched = staged.filter((entry) => UNWATCHED_FILE.test(entry)).map(pathOf);
  for (const path of [...differing, ...unwatched.filter((one) => existsSync(join(root, one)))])
    noteFromDisk(root, path, tree);
  // The index still lists the files of a folder that became a link, and reading them would follow it anywhere.
  for (const link of differing.filter((path) => tree.links.has(path))) {
    for (const kind of [tree.files, tree.links])
      for (const path of kind.keys()) if (path.startsWith(`${link}/`)) kind.delete(path);
  }
  return diskRevision(root, tree, async (words, extensions) =>
    (await gitSearch(root, undefined, words, extensions)).filter((path) => tree.files.has(path)),
  );
}

function walk(root: string, under: string, deep: boolean, tree: TreeEntries): void {
  for (const entry of readdirSync(join(root, under), { withFileTypes: true })) {
    const path = under + entry.name;
    if (!entry.isDirectory()) noteFromDisk(root, path, tree);
    else if (deep && !NEVER_WALKED.has(entry.name)) walk(root, `${path}/`, deep, tree);
    if (tree.files.size > LIMITS.folderFiles) {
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
  const tree = byMode([]);
  walk(root, '', deep, tree);
  return diskRevision(root, tree, (words, extensions) =>
    searchByReading(
      [...tree.files.keys()].filter((path) => hasExtension(path, extensions)).toSorted(),
      (path) => readFile(join(root, path)),
      words,
    ),
  );
}
