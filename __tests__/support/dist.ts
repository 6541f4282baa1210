import { execa } from 'execa';
import { join, resolve } from 'node:path';
import { folder } from './repository.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const DIST = process.env.TOOLSHIFT_TEST_DIST ?? join(ROOT, 'dist');
export const NODE = process.env.TOOLSHIFT_TEST_NODE ?? process.execPath;

/** Runs a built entry with none of this machine's keys, caches or models. */
export async function runDist(entry: string, args: string[], cwd: string, env: Record<string, string> = {}) {
  const result = await execa(NODE, [join(DIST, entry), ...args], {
    cwd,
    extendEnv: false,
    env: { PATH: process.env.PATH, HOME: folder(), HF_HUB_OFFLINE: '1', ...env },
    stdin: 'ignore',
    reject: false,
  });
  return { exitCode: result.exitCode, stdout: result.stdout, stderr: result.stderr };
}

export function toolshift(cwd: string, args: string[], env: Record<string, string> = {}) {
  return runDist('cli.js', args, cwd, env);
}

/** The command's JSON result, with its exit code. */
export async function toolshiftJson(cwd: string, args: string[], env: Record<string, string> = {}) {
  const { exitCode, stdout, stderr } = await toolshift(cwd, [...args, '--format', 'json'], env);
  if (!stdout) throw new Error(`No result, exit code ${exitCode}: ${stderr}`);
  return { exitCode, ...JSON.parse(stdout) };
}
