import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Review } from '../../src/model/review.ts';

const CLI = join(resolve(process.env.TOOLSHIFT_TEST_DIST ?? 'dist'), 'cli.js');

/** The JSON result of one command of the build. No model is downloaded. */
export async function runCli<T>(cwd: string, args: string[]): Promise<T> {
  const flags = ['--format', 'json', '--no-cache'];
  const { stdout, stderr } = await execa('node', [CLI, ...args, ...flags], {
    cwd,
    env: { HF_HUB_OFFLINE: '1' },
    reject: false,
  });
  if (stdout === '') throw new Error(`No result in ${cwd}: ${stderr}`);
  return JSON.parse(stdout);
}

/** The review of each real change in the data folder, one at a time. */
export async function* reviewedPairs(
  data: string,
): AsyncGenerator<{ id: string; folder: string; review: Review }> {
  for (const id of readdirSync(join(data, 'pairs')).toSorted()) {
    const folder = join(data, 'pairs', id);
    yield { id, folder, review: await runCli<Review>(folder, ['compare', 'base.json', 'head.json']) };
  }
}
