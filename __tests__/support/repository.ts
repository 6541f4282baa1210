import { afterAll } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Text and bytes are written as they are, null deletes the file, and anything else is written as JSON. */
export type Files = Record<string, unknown>;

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
];

export function git(cwd: string, ...args: string[]) {
  const options = SETTINGS.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...options, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A real repository with `files` committed on `main`. */
export function repository(files: Files) {
  const path = folder();
  const commit = (changed: Files, message = 'Change') => {
    writeFiles(path, changed);
    git(path, 'add', '--all');
    git(path, 'commit', '--allow-empty', '--message', message);
    return git(path, 'rev-parse', 'HEAD');
  };
  git(path, 'init', '--initial-branch=main');
  const first = commit(files, 'Start');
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
  repo.git('switch', '--create', 'change');
  repo.commit(changed);
  return repo;
}
