import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { InputError, messageOf, noneIfUnreadable } from '../../model/errors.ts';
import { blobReader } from './blobs.ts';
import { decode, missingFile } from './decode.ts';
import { git, gitRecords, gitSearch } from './git-command.ts';
import { gitEnv } from './git-env.ts';
import { withGitFailures } from './git-failures.ts';
import { byMode, readLinks, withLinks } from './links.ts';
import { scratchFolder } from './scratch.ts';
import type { Revision } from './types.ts';

const NO_REPOSITORY = /not a git repository \(or any/i;
/** A new checkout would otherwise run the user's hooks, and be as sparse as theirs. */
const WHOLE_CHECKOUT = ['-c', `core.hooksPath=${devNull}`, '-c', 'core.sparseCheckout=false'];

/** Undefined: no repository holds `folder`. It throws git's reason for one that git will not open. */
export async function openRepository(folder: string): Promise<string | undefined> {
  try {
    const bare = await git(folder, ['rev-parse', '--is-bare-repository']);
    return bare === 'true' ? folder : await git(folder, ['rev-parse', '--show-toplevel']);
  } catch (error) {
    if (NO_REPOSITORY.test(messageOf(error))) return undefined;
    throw error;
  }
}

/** The top of the repository that holds `folder`, if git can open one. A bare repository is its own top. */
export function repositoryRoot(folder: string): Promise<string | undefined> {
  return openRepository(folder).catch(() => undefined);
}

export function findCommit(cwd: string, ref: string): Promise<string | undefined> {
  return git(cwd, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]).catch(
    () => undefined,
  );
}

async function isCheckedOut(root: string, commit: string): Promise<boolean> {
  if ((await findCommit(root, 'HEAD')) !== commit) return false;
  return git(root, ['status', '--porcelain', '--untracked-files=no']).then(
    (status) => status === '',
    () => false,
  );
}

export async function requireCommit(cwd: string, ref: string): Promise<string> {
  const commit = await findCommit(cwd, ref);
  if (!commit) throw new InputError(`Git has no commit \`${ref}\`.`, 'Check the name, or fetch it first.');
  return commit;
}

/** The files of a commit, read from git's objects. */
export async function gitRevision(cwd: string, ref: string): Promise<Revision> {
  const [root = cwd, commit] = await Promise.all([repositoryRoot(cwd), requireCommit(cwd, ref)]);
  return commitRevision(root, commit, () => isCheckedOut(root, commit));
}

const MOST_MESSAGES = 250;

export function commitMessages(root: string, base: string, head: string): Promise<string[]> {
  const options = ['-z', '--no-show-signature', '--format=%B', `--max-count=${MOST_MESSAGES}`];
  return gitRecords(root, ['log', ...options, `${base}..${head}`, '--']).catch(noneIfUnreadable);
}

/** `isOnDisk`: whether the user's own checkout can stand for the commit's files. */
export async function commitRevision(
  root: string,
  commit: string,
  isOnDisk: () => Promise<boolean>,
): Promise<Revision> {
  const entries = await gitRecords(root, ['ls-tree', '-r', '-z', '--full-tree', commit]);
  const { files, links, submodules } = byMode(
    entries.map((entry) => {
      // MODE TYPE ID, a tab, and the path.
      const tab = entry.indexOf('\t');
      const [mode = '', , id = ''] = entry.slice(0, tab).split(' ');
      return { mode, id, path: entry.slice(tab + 1) };
    }),
  );
  const readBlob = blobReader(root);
  const worktree = scratchFolder(
    (path) => git(root, [...WHOLE_CHECKOUT, 'worktree', 'add', '--detach', path, commit]),
    (path) => spawnSync('git', ['worktree', 'remove', '--force', path], { cwd: root, env: gitEnv(root) }),
  );
  let inPlace: Promise<boolean> | undefined;

  const regular: Revision = {
    commit,
    files,
    read: async (path) => {
      const id = files.get(path);
      if (!id) throw missingFile(path);
      return decode(path, await readBlob(id));
    },
    search: (words, extensions) => gitSearch(root, { commit }, words, extensions),
    folder: async (clean) => (!clean && (await (inPlace ??= isOnDisk())) ? root : worktree.folder()),
    close: async () => worktree.remove(),
  };
  return withLinks(withGitFailures(regular), { links: await readLinks(links, readBlob), submodules });
}
