import { execa } from 'execa';
import { join, resolve } from 'node:path';
import { folder } from './repository.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const DIST = process.env.TOOLSHIFT_TEST_DIST ?? join(ROOT, 'dist');
export const NODE = process.env.TOOLSHIFT_TEST_NODE ?? process.execPath;

/** An environment with none of this machine's keys, caches or models. */
export function bareEnv(variables: Record<string, string> = {}) {
  return {
    PATH: process.env.PATH,
    HOME: folder(),
    GIT_CONFIG_NOSYSTEM: '1',
    HF_HUB_OFFLINE: '1',
    ...variables,
  };
}

/** Starts a built entry as a process. */
export async function runDist(entry: string, args: string[], cwd: string, env: Record<string, string> = {}) {
  const result = await execa(NODE, [join(DIST, entry), ...args], {
    cwd,
    extendEnv: false,
    env: bareEnv(env),
    stdin: 'ignore',
    reject: false,
  });
  return { exitCode: result.exitCode, stdout: result.stdout, stderr: result.stderr };
}
