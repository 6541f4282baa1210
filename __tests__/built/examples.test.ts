// The files by which Toolshift fits into other programs: jest, pre-commit and its own workflows.
import { expect, test } from '@jest/globals';
import { execa } from 'execa';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { read, SHOP, TOOLS } from '../apps/onboarding/shop.ts';
import { toolshiftJson } from '../support/cli.ts';
import { DIST, NODE, ROOT } from '../support/dist.ts';
import { folder, git, repository, writeFiles } from '../support/repository.ts';

test('the jest example passes, and fails when a case is misrouted', async () => {
  const cwd = folder({ 'node_modules/toolshift/package.json': read(ROOT, 'package.json') });
  cpSync(join(ROOT, 'examples/jest'), cwd, {
    recursive: true,
    filter: (path) => !path.endsWith('node_modules'),
  });
  cpSync(DIST, join(cwd, 'node_modules/toolshift/dist'), { recursive: true });
  const jest = async () => {
    const args = ['--experimental-vm-modules', join(ROOT, 'node_modules/jest/bin/jest.js'), '--json'];
    const env = { PATH: process.env.PATH, HOME: folder() };
    return JSON.parse((await execa(NODE, args, { cwd, env, extendEnv: false, reject: false })).stdout);
  };
  expect(await jest()).toMatchObject({ success: true, numPassedTests: 4 });

  writeFiles(cwd, { 'library.routing': '"Any books by that author?" -> renew_loan\n' });
  const failed = await jest();
  expect(failed).toMatchObject({ numPassedTests: 1, numFailedTests: 1 });
  expect(failed.testResults[0].message).toContain('search_catalog was picked, not renew_loan');
});

test.each(parse(read(ROOT, '.pre-commit-hooks.yaml')))(
  'the hook $id runs as a script, and stops a bad commit',
  async ({ entry }) => {
    const repo = repository(SHOP);
    const [script, ...args] = entry.split(' ');
    const env = { PATH: process.env.PATH, HOME: folder(), HF_HUB_OFFLINE: '1' };
    const hook = () =>
      execa(script.replace(/^dist/, DIST), args, { cwd: repo.path, env, extendEnv: false, reject: false });
    expect((await hook()).exitCode).toBe(0);
    repo.write({ 'tools.json': [...TOOLS, { ...TOOLS[0], description: 'The same name again.' }] });
    expect((await hook()).exitCode).toBe(1);
  },
);

test("Toolshift's own workflow is sound, and reads the bundled example", async () => {
  const { exitCode, checks } = await toolshiftJson(ROOT, ['doctor']);
  expect(exitCode).toBe(0);
  expect(checks.filter(({ area }) => area === 'sources').map(({ message }) => message)).toEqual([
    expect.stringContaining('from `examples/support-desk/base/tools.json`.'),
  ]);
});

test('a release moves the major tag, but never back, and never to a wrong version', async () => {
  const { run } = parse(read(ROOT, '.github/workflows/release.yml')).jobs['major-tag'].steps.at(-1);
  const origin = folder();
  git(origin, 'init', '--bare');
  const repo = repository({ 'dist/action.js': '' });
  repo.git('remote', 'add', 'origin', origin);
  const release = async (version: string, tag = `v${version}`) => {
    repo.commit({ 'package.json': { version } }, tag);
    repo.git('tag', '--annotate', '--message', tag, tag);
    const { exitCode } = await execa('bash', ['-e', '-c', run], {
      cwd: repo.path,
      env: { TAG: tag },
      reject: false,
    });
    return [exitCode, git(origin, 'log', '-1', '--format=%s', 'v1')];
  };
  expect(await release('1.9.0')).toEqual([0, 'v1.9.0']);
  repo.git('tag', 'v1.11.0-beta');
  expect(await release('1.10.0')).toEqual([0, 'v1.10.0']);
  expect(await release('1.9.1')).toEqual([0, 'v1.10.0']);
  expect(await release('1.10.0', 'v1.10.1')).toEqual([1, 'v1.10.0']);
});
