// A git repository of real tools and cases, and the built command to run in it.
import { execaSync } from 'execa';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Review } from '../../src/model/review.ts';
import type { Tool } from '../../src/model/tool.ts';

export const DIST = process.env.TOOLSHIFT_TEST_DIST ?? resolve(import.meta.dirname, '../../dist');

export type Definition = Pick<Tool, 'name' | 'description' | 'inputSchema'>;
export interface Sample {
  message: string;
  expect: string | null;
}

export function routingSet(data: string, name: string): { tools: Definition[]; cases: Sample[] } {
  const read = (file: string): string => readFileSync(join(data, 'routing', name, file), 'utf8');
  const cases = read('cases.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Sample);
  return { tools: JSON.parse(read('tools.json')).tools, cases };
}

export function asFiles(tools: readonly Definition[], cases: readonly Sample[]): Record<string, string> {
  return {
    'tools.json': JSON.stringify({ tools }, null, 2),
    'all.routing': cases
      .map(({ message, expect }) => `${JSON.stringify(message)} -> ${expect ?? 'none'}\n`)
      .join(''),
  };
}

export interface Project {
  path: string;
  write(files: Record<string, string>): void;
  commit(files: Record<string, string>): void;
  review(...flags: string[]): Review;
}

export function project(files: Record<string, string>): Project {
  const path = mkdtempSync(join(tmpdir(), 'toolshift-bench-'));
  process.once('exit', () => rmSync(path, { recursive: true, force: true }));
  const git = (...args: string[]): unknown =>
    execaSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd: path });
  const write: Project['write'] = (changed) => {
    for (const [name, text] of Object.entries(changed)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), text);
    }
  };
  const commit: Project['commit'] = (changed) => {
    write(changed);
    git('add', '--all');
    git('commit', '--message', 'Change');
  };
  git('init', '--initial-branch=main');
  commit(files);
  git('switch', '--create', 'change');
  const review: Project['review'] = (...flags) =>
    JSON.parse(
      execaSync('node', [join(DIST, 'cli.js'), 'review', '--format', 'json', ...flags], {
        cwd: path,
        reject: false,
      }).stdout,
    );
  return { path, write, commit, review };
}
