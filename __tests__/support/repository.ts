import { afterAll } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Text and bytes are written as they are, null deletes the file, and anything else is written as JSON. */
export type Files = Record<string, unknown>;

class Link {
  target = '';
}

/** In `Files`, a symbolic link. */
export const link = (target: string) => Object.assign(new Link(), { target });

const made: string[] = [];
afterAll(() => made.splice(0).forEach((path) => rmSync(path, { recursive: true, force: true })));

export function writeFiles(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    if (content === null) {
      rmSync(path);
      continue;
    }
    mkdirSync(dirname(path), { recursive: true });
    if (content instanceof Link) {
      rmSync(path, { force: true });
      symlinkSync(content.target, path);
      continue;
    }
    const raw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(path, raw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

export function folder(files: Files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'toolshift-test-')));
  made.push(path);
  writeFiles(path, files);
  return path;
}

const SETTINGS = [
  'user.name=Test',
  'user.email=test@example.com',
  'commit.gpgsign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'core.fsync=none',
  'init.templateDir=',
].flatMap((setting) => ['-c', setting]);

function output(cwd: string, program: string, args: string[]) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function git(cwd: string, ...args: string[]) {
  return output(cwd, 'git', [...SETTINGS, ...args]);
}

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Runs git commands until one fails, and gives what the last one printed. They share one shell, since starting a
 * process from one as large as jest's takes longer than most git commands.
 */
export function gitSteps(cwd: string, steps: string[][]) {
  const lines = steps.map((args) => ['git', ...SETTINGS, ...args].map(quoted).join(' '));
  return output(cwd, 'sh', ['-c', lines.join(' >/dev/null && ')]);
}

/** A real repository with `files` committed on `main`. */
export function repository(files: Files) {
  const path = folder();
  /** `before` are git commands that leave the files alone. */
  const commit = (changed: Files, message = 'Change', before: string[][] = []) => {
    writeFiles(path, changed);
    return gitSteps(path, [
      ...before,
      ['add', '--all'],
      ['commit', '--quiet', '--allow-empty', '--message', message],
      ['rev-parse', 'HEAD'],
    ]);
  };
  const first = commit(files, 'Start', [['init', '--initial-branch=main']]);
  return {
    path,
    first,
    commit,
    git: (...args: string[]) => git(path, ...args),
    write: (changed: Files) => writeFiles(path, changed),
  };
}

/** A repository whose checked-out branch makes `changed` on top of `files`. */
export function pullRequest(files: Files, changed: Files) {
  const repo = repository(files);
  repo.commit(changed, 'Change', [['switch', '--create', 'change']]);
  return repo;
}
