import { execaSync } from 'execa';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from './project.ts';

/** The build's JSON result. It uses the usual cache, and downloads the model into it if need be. */
export function toolshift<T>(cwd: string, args: string[]): T {
  const { stdout, stderr, exitCode } = execaSync(
    'node',
    [join(DIST, 'cli.js'), ...args, '--format', 'json'],
    { cwd, reject: false },
  );
  if (exitCode === 2) throw new Error(`Incomplete: ${stderr}${stdout.slice(0, 1000)}`);
  return JSON.parse(stdout);
}

export function jsonLines<T>(file: string): T[] {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function share(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}
