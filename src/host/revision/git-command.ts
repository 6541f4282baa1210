import { execFile } from 'node:child_process';
import { InputError } from '../../model/errors.ts';
import type { Env } from '../types.ts';

interface GitOptions {
  env?: Env;
  input?: string;
  /** A second exit code that is no failure, as 1 is for a search that finds nothing. */
  allowedExitCode?: number;
}

export function gitBytes(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', ...options.env };
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      args,
      { cwd, env, encoding: 'buffer', maxBuffer: Infinity },
      (error, stdout, stderr) => {
        if (!error || error.code === options.allowedExitCode) resolve(stdout);
        else if (error.code === 'ENOENT')
          reject(new InputError('Git could not be started.', 'Install it, and put it on the PATH.'));
        else reject(new InputError(`Git failed: ${stderr.toString().trim()}`, ''));
      },
    );
    // Git may exit before it reads its input, and its exit code then says why.
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

/** Git's output without its final line break. `env` is added to the environment. */
export async function git(cwd: string, args: readonly string[], env?: Env): Promise<string> {
  return (await gitBytes(cwd, args, { env })).toString().trimEnd();
}

/** The records of a command that was given `-z`. */
export async function gitRecords(
  cwd: string,
  args: readonly string[],
  allowedExitCode?: number,
): Promise<string[]> {
  return (await gitBytes(cwd, args, { allowedExitCode })).toString().split('\0').filter(Boolean);
}

/** Paths that hold one of the words, in a commit or else in the working tree. */
export async function gitSearch(
  root: string,
  commit: string | undefined,
  words: readonly string[],
  extensions: readonly string[],
): Promise<string[]> {
  const hits = await gitRecords(
    root,
    [
      'grep',
      '--files-with-matches',
      '--no-color',
      '--no-recurse-submodules',
      '-z',
      '--fixed-strings',
      ...words.flatMap((word) => ['-e', word]),
      commit ?? '--untracked',
      '--',
      ...extensions.map((extension) => `:(icase)*${extension}`),
    ],
    1,
  );
  return commit ? hits.map((hit) => hit.slice(commit.length + 1)) : hits;
}
