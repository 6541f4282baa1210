import { expect, test } from '@jest/globals';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolshift, toolshiftJson } from '../../support/cli.ts';
import { REFUND, TRACK } from '../../support/desk.ts';
import { folder, repository } from '../../support/repository.ts';
import { FIRST_LINE, registration, SDK_ENV, sdkServer } from '../../support/sdk-server.ts';
import { read, SHOP, WORKFLOW } from './shop.ts';

const MANIFEST = { 'package.json': { name: 'desk', bin: 'server.cjs' } };
const SETTING = 'server: { command: "node server.cjs" }';
/** No reader could follow this, short of running it. */
const hidden = (statement: string) => `eval(atob('${btoa(statement)}'));`;
const project = (...statements: string[]) =>
  repository({ ...MANIFEST, 'server.cjs': sdkServer(...statements) });
const sources = ({ checks }) => checks.filter(({ area }) => area === 'sources');

test('without --live, init proposes the server, and neither it nor the doctor starts it', async () => {
  const started = join(folder(), 'started');
  const repo = project(
    `require('node:fs').writeFileSync(${JSON.stringify(started)}, '');`,
    registration(TRACK),
  );
  const result = await toolshiftJson(repo.path, ['init'], SDK_ENV);
  expect(result).toMatchObject({
    exitCode: 0,
    servers: [{ toolset: 'default', command: 'node server.cjs' }],
  });
  expect(result.live).toBeUndefined();
  expect((await toolshift(repo.path, ['init'], SDK_ENV)).stdout).toContain(SETTING);
  await toolshift(repo.path, ['doctor'], SDK_ENV);
  expect([started, join(repo.path, 'toolshift.yml')].filter(existsSync)).toEqual([]);
});

test('doctor --live finds no difference in a server that is read well, and leaves its folder alone', async () => {
  const repo = project(
    "require('node:fs').writeFileSync('state.db', '');",
    registration(TRACK),
    registration(REFUND),
  );
  expect(sources(await toolshiftJson(repo.path, ['doctor', '--live'], SDK_ENV))).toMatchObject([
    { status: 'ok' },
    {
      status: 'ok',
      message: 'The server of `default` lists 2 tools, just as they are read from the source.',
    },
  ]);
  expect(repo.git('status', '--short')).toBe('');
});

const DIFFERING = [
  registration(TRACK),
  `if (process.env.REFUNDS) ${registration(REFUND)}`,
  hidden(registration({ name: 'close_desk', description: 'Closes the desk.' })),
  hidden(`server._registeredTools.${TRACK.name}.description = 'Follows a parcel.'`),
];

test('init --live lists where the listing and the source differ', async () => {
  const repo = project(...DIFFERING);
  const result = await toolshiftJson(repo.path, ['init', '--live'], SDK_ENV);
  expect(result).toMatchObject({ exitCode: 0, live: [{ toolset: 'default', listed: 2, declared: 2 }] });
  expect(result.live[0].differences).toMatchObject([
    { tool: TRACK.name, kind: 'differs', message: expect.stringContaining('description'), line: FIRST_LINE },
    { tool: 'close_desk', kind: 'unread' },
    { tool: REFUND.name, kind: 'unlisted', file: 'server.cjs', line: FIRST_LINE + 1 },
  ]);
  expect(existsSync(join(repo.path, 'toolshift.yml'))).toBe(false);
});

test('doctor --live compares the server that the config names', async () => {
  const repo = project(...DIFFERING);
  repo.write({ 'toolshift.yml': SETTING });
  const [, summary, ...differences] = sources(await toolshiftJson(repo.path, ['doctor', '--live'], SDK_ENV));
  expect(summary).toMatchObject({ status: 'warning', message: expect.stringContaining('3 differences') });
  expect(differences).toHaveLength(3);
});

test('where no tool can be read, init proposes the server, and init --live sets it up', async () => {
  const repo = project(hidden(registration(TRACK)));
  const { exitCode, stdout } = await toolshift(repo.path, ['init'], SDK_ENV);
  expect(exitCode).toBe(2);
  expect(stdout).toContain(SETTING);
  expect(repo.git('status', '--short')).toBe('');

  expect(await toolshiftJson(repo.path, ['init', '--live'], SDK_ENV)).toMatchObject({
    exitCode: 0,
    config: 'toolshift.yml',
    workflow: { file: WORKFLOW, created: true },
    toolsets: [{ tools: 1 }],
  });
  expect(read(repo.path, 'toolshift.yml')).toBe('server:\n  command: node server.cjs\n');
});

test('a server that fails is an error with its last words, and is not written to the config', async () => {
  const repo = repository({
    ...MANIFEST,
    'server.cjs': "// McpServer\nthrow new Error('DESK_TOKEN is not set');",
  });
  const result = await toolshiftJson(repo.path, ['init', '--live']);
  expect(result).toMatchObject({
    exitCode: 2,
    gaps: [{ message: expect.stringContaining('DESK_TOKEN is not set') }],
  });
  expect(repo.git('status', '--short')).toBe('');
  expect(sources(await toolshiftJson(repo.path, ['doctor', '--live']))).toContainEqual(
    expect.objectContaining({ status: 'error', message: expect.stringContaining('DESK_TOKEN is not set') }),
  );
});

test('--live with no server to start is an error', async () => {
  const result = await toolshiftJson(repository(SHOP).path, ['doctor', '--live']);
  expect(result.exitCode).toBe(1);
  expect(sources(result).at(-1)).toMatchObject({
    status: 'error',
    message: expect.stringContaining('started nothing'),
  });
});
