import { expect, test } from '@jest/globals';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from '../../../../src/host/create.ts';
import { memoryRevision } from '../../../../src/host/revision/memory.ts';
import { readRunning } from '../../../../src/read/sources/server/index.ts';
import { toolshift } from '../../../support/cli.ts';
import { DIST, NODE } from '../../../support/dist.ts';
import { folder, repository, type Files } from '../../../support/repository.ts';
import {
  eventually,
  freeAddress,
  isRunning,
  linesOf,
  listening,
  scripted,
} from '../../../support/servers.ts';

async function refusal(files: Files, env = {}) {
  const { exitCode, stdout, stderr } = await toolshift(repository(files).path, ['list'], env);
  expect(exitCode).toBe(2);
  expect(stderr).not.toMatch(/^\s+at /m);
  return `${stdout}\n${stderr}`.replace(/^Running .*/gm, '');
}

const config = (settings: unknown) => ({ 'toolshift.yml': settings });

test.each([
  [
    'a crash',
    config({ server: 'echo no database >&2; exit 3' }),
    /toolshift.yml:2: .*exited with code 3.*error ends: .?no database/,
  ],
  ['a missing program', config({ server: 'no-such-program' }), /code 127.*not found.*setup/],
  [
    'junk',
    config({ server: { command: 'echo hello; sleep 60', timeout: 1 } }),
    /out of time after 1 s.*output ends: .?hello/,
  ],
  ['endless output', config({ command: 'cat /dev/zero | tr "\\0" x' }), /printed more than 20 MB/],
  [
    'a failed setup',
    config({ server: { command: 'true', setup: 'echo no compiler >&2; false' } }),
    /setup command.*code 1.*no compiler/,
  ],
  ['a command that prints no JSON', config({ command: 'echo done' }), /did not print JSON.*done.*--silent/],
  ['a command that prints JSON and fails', config({ command: 'echo []; exit 4' }), /exited with code 4/],
  [
    'JSON that holds no tools',
    config({ command: 'echo [1]' }),
    /cannot be read as tools\. This entry is not a tool/,
  ],
  [
    'an unset variable',
    config({ server: { command: 'true', env: { A: '${NOT_SET}' } } }),
    /NOT_SET.*is not set/,
  ],
  ['a URL without a scheme', config({ server: { url: 'localhost:3000' } }), /is not a URL/],
  ['a refused page', scripted({ first: { tools: [], nextCursor: 'gone' } }), /tools\/list.*Bad cursor/],
  ['pages in a circle', scripted({ first: { tools: [], nextCursor: 'first' } }), /round in a circle/],
  ['a page with no list', scripted({ first: { tool: [] } }), /has no .?tools.? list/],
  [
    'a schema nested too deeply',
    {
      ...config({ command: 'cat out.txt' }),
      'out.txt': `{"name":"a","inputSchema":${'{"items":'.repeat(20_000)}{}${'}'.repeat(20_001)}`,
    },
    /levels deep/,
  ],
])('%s is explained', async (_, files, explanation) => {
  expect(await refusal(files)).toMatch(explanation);
});

test.each([
  ['refuses', (_, response) => response.writeHead(401).end(), /answered HTTP 401.*headers/],
  [
    'serves a page',
    (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
    /does not speak Streamable HTTP/,
  ],
  [
    'hangs up unanswered',
    (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(),
    /out of time/,
  ],
  ['hangs', () => {}, /out of time/],
])('a URL that %s is explained', async (_, handler, explanation) => {
  const { url, close } = await listening(handler);
  const timeout = explanation.test('out of time') ? 1 : 60;
  expect(await refusal(config({ server: { url, timeout } })).finally(close)).toMatch(explanation);
});

test('a URL that nothing serves is explained', async () => {
  expect(await refusal(config({ server: (await freeAddress()).url }))).toMatch(
    /cannot be reached.*ECONNREFUSED/,
  );
});

test('a secret that the server prints is shown by its name', async () => {
  const server = { command: 'echo "bad login $DB" >&2; false', env: { DB: '${DB_PASS}' } };
  const message = await refusal(config({ server }), { DB_PASS: 'correct-horse' });
  expect(message).toContain('bad login ${DB_PASS}');
  expect(message).not.toContain('correct-horse');
});

/** A server that ignores SIGTERM, as does its child. Both write their ids to `log`. */
const stubborn = (log: string) => `trap '' TERM; sleep 60 & echo $! >> ${log}; echo $$ >> ${log}; wait`;

test('a server that hangs is ended with all that it started', async () => {
  const log = join(folder(), 'ids');
  expect(await refusal(config({ server: { command: stubborn(log), timeout: 2 } }))).toMatch(/out of time/);
  expect(linesOf(log)).toHaveLength(2);
  expect(await eventually(() => !linesOf(log).some(isRunning))).toBe(true);
});

test.each(['SIGINT', 'SIGKILL'] as const)('no process outlives a Toolshift that gets %s', async (signal) => {
  const log = join(folder(), 'ids');
  const cli = spawn(NODE, [join(DIST, 'cli.js'), 'list', '--no-cache'], {
    cwd: repository(config({ server: stubborn(log) })).path,
    stdio: 'ignore',
  });
  expect(await eventually(() => linesOf(log).filter(isRunning).length === 2)).toBe(true);
  cli.kill(signal);
  expect(await eventually(() => !linesOf(log).some(isRunning))).toBe(true);
});

test('an interrupted run leaves no worktree', async () => {
  const log = join(folder(), 'folders');
  const repo = repository(config({ server: `pwd >> ${log}; sleep 60` }));
  const cli = spawn(NODE, [join(DIST, 'cli.js'), 'list', '--ref', 'HEAD', '--no-cache'], {
    cwd: repo.path,
    stdio: 'ignore',
  });
  expect(await eventually(() => linesOf(log).some((path) => existsSync(path)))).toBe(true);
  cli.kill('SIGTERM');
  await once(cli, 'exit');
  expect(linesOf(log).filter((path) => existsSync(path))).toEqual([]);
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('where no code may run, no URL is contacted either', async () => {
  let requests = 0;
  const { url, close } = await listening((_, response) => response.end(String(requests++)));
  const host = createHost({ env: {}, cacheDir: false, commands: false, progress: () => {} });
  const locations = { server: { url, env: {}, headers: {}, timeoutMs: 5000 }, responses: {}, requests: [] };
  const reading = readRunning(locations, memoryRevision({}), { file: 'toolshift.yml' }, host).finally(close);
  await expect(reading).rejects.toThrow('may not start or contact one');
  expect(requests).toBe(0);
});
