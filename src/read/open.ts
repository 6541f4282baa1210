import { basename, dirname, join } from 'node:path';
import { missingFile } from '../host/revision/decode.ts';
import { defaultBase } from '../host/revision/default-base.ts';
import { folderRevision } from '../host/revision/disk.ts';
import { gitRecords } from '../host/revision/git-command.ts';
import { commitMessages, gitRevision, openRepository, repositoryRoot } from '../host/revision/git.ts';
import { filesMatching, isGlob, normalPath } from '../host/revision/globs.ts';
import { hasExtension } from '../host/revision/search.ts';
import { beingCommitted } from '../host/revision/staged.ts';
import type { Revision, RevisionRange } from '../host/revision/types.ts';
import { workingTree } from '../host/revision/working-tree.ts';
import {
  absolute,
  existing,
  foundIn,
  isFile,
  isWithin,
  nameIn,
  rebased,
  withDiskFiles,
  workspaceAt,
  workspaceBeside,
  type Workspace,
} from '../host/workspace/open.ts';
import { InputError } from '../model/errors.ts';
import type { Overrides } from '../model/settings.ts';
import { caseFiles } from './cases/find.ts';
import { DATA_EXTENSIONS } from './sources/files/index.ts';

/** Turns the paths and refs that a user typed into revisions, and overrides that are relative to their root. */

export interface OpenedPair extends RevisionRange {
  root: string;
  overrides: Overrides;
}

export async function requireRepository(cwd: string): Promise<string> {
  const root = await openRepository(cwd);
  if (root) return root;
  throw new InputError(
    'This folder is not in a git repository.',
    'To review two files or folders, run `toolshift compare BASE HEAD`.',
  );
}

/** `staged`: in a hook of a commit, the head is what is being committed. */
export async function openRefs(
  cwd: string,
  refs: { base?: string; head?: string; staged?: boolean },
  typed: Overrides,
): Promise<OpenedPair> {
  const root = await requireRepository(cwd);
  const overrides = rebased(typed, root, cwd);
  const head =
    refs.head === undefined
      ? ((refs.staged ? await beingCommitted(root) : undefined) ?? (await workingTree(root)))
      : await gitRevision(root, refs.head);
  const base = await gitRevision(root, refs.base ?? (await defaultBase(root, refs.head ?? 'HEAD')));
  // A config or case file that git does not know was brought along for this run, so both sides get it.
  const named = [overrides.config, ...(overrides.cases ?? [])];
  const untracked =
    named.some(Boolean) && !head.commit
      ? await gitRecords(root, ['ls-files', '-z', '--others', '--exclude-standard'])
      : [];
  const isExtra = (name: string): boolean =>
    !base.files.has(name) && (!head.files.has(name) || untracked.includes(name));
  return {
    root,
    overrides,
    base: await withDiskFiles({ root, revision: base }, named, isExtra),
    head: await withDiskFiles({ root, revision: head }, named, isExtra),
    messages: () => commitMessages(root, base.commit ?? 'HEAD', head.commit ?? 'HEAD'),
  };
}

async function openPath(
  path: string,
  extras: readonly (string | undefined)[],
  cwd: string,
  configured: boolean,
): Promise<Workspace & { tools?: string[] }> {
  if (!isFile(path))
    return {
      root: path,
      revision: await withDiskFiles({ root: path, revision: folderRevision(path) }, extras, () => true),
    };
  // A named config gives its paths from where it is used, and source code imports from around it.
  const wide = configured ? cwd : !hasExtension(path, DATA_EXTENSIONS) && dirname(path);
  const workspace = wide ? await workspaceAt(wide) : workspaceBeside(path);
  const name = wide ? nameIn(workspace.root, cwd, path) : basename(path);
  return { ...workspace, revision: await withDiskFiles(workspace, [name, ...extras]), tools: [name] };
}

/** The files that a path, folder or glob stands for, by their absolute names. */
async function caseFilesAt(cwd: string, typed: string): Promise<string[]> {
  if (isFile(absolute(cwd, typed))) return [normalPath(absolute(cwd, typed))];
  const { root, revision } = await workspaceFor(absolute(cwd, '.'), typed);
  const files = caseFiles(revision, [nameIn(root, cwd, typed)]);
  if (files.length === 0) throw missingFile(typed);
  return files.map((file) => normalPath(join(root, file)));
}

/** Two files or folders. A config or case file that is named serves both. */
export async function openPaths(
  cwd: string,
  paths: { base: string; head: string },
  typed: Overrides,
): Promise<OpenedPair> {
  const config = typed.config && existing(cwd, typed.config).replaceAll('\\', '/');
  const cases = typed.cases && (await Promise.all(typed.cases.map((path) => caseFilesAt(cwd, path)))).flat();
  const open = (path: string): ReturnType<typeof openPath> =>
    openPath(existing(cwd, path), [config, ...(cases ?? [])], cwd, Boolean(config));
  const [base, head] = [await open(paths.base), await open(paths.head)];
  const overrides = {
    ...typed,
    root: head.root,
    embeddingModel: foundIn([cwd], typed.embeddingModel),
    config,
    cases,
    tools: head.tools ?? typed.tools,
    baseTools: base.tools ?? (head.tools && ['.']),
  };
  return { root: head.root, base: base.revision, head: head.revision, overrides };
}

async function workspaceFor(cwd: string, path: string | undefined): Promise<Workspace> {
  const home = (await repositoryRoot(cwd)) ?? cwd;
  const target = path === undefined || isGlob(path) ? undefined : existing(cwd, path);
  if (target === undefined) return workspaceAt(cwd);
  if (isFile(target) && hasExtension(target, DATA_EXTENSIONS))
    return isWithin(absolute(cwd, home), target) ? workspaceAt(cwd) : workspaceBeside(target);

  const folder = isFile(target) ? dirname(target) : target;
  const workspace = await workspaceAt(
    (await repositoryRoot(folder)) ?? (isWithin(absolute(cwd, home), target) ? cwd : folder),
  );
  const ignoredByGit = filesMatching(workspace.revision, [nameIn(workspace.root, cwd, folder)]).length === 0;
  return ignoredByGit ? { root: folder, revision: folderRevision(folder) } : workspace;
}

/** One revision: the commit at `ref`, or the files on disk. `staged`: in a hook of a commit, what is being committed. */
export async function openOne(
  cwd: string,
  ref: string | undefined,
  typed: Overrides,
  staged: boolean = false,
): Promise<{ root: string; revision: Revision; overrides: Overrides }> {
  const root = ref === undefined ? undefined : await requireRepository(cwd);
  const workspace =
    root && ref
      ? { root, revision: await gitRevision(root, ref) }
      : await workspaceFor(absolute(cwd, '.'), typed.tools?.[0]);
  const isWhole = staged && !ref && workspace.root === (await repositoryRoot(cwd));
  if (isWhole) workspace.revision = (await beingCommitted(workspace.root)) ?? workspace.revision;
  const overrides = rebased(typed, workspace.root, cwd);
  // The root as a whole is what no path means, and then its config applies.
  if (overrides.tools?.join() === '.') delete overrides.tools;
  const extras = [overrides.config, ...(overrides.cases ?? []), ...(ref ? [] : (overrides.tools ?? []))];
  return { root: workspace.root, revision: await withDiskFiles(workspace, extras), overrides };
}
