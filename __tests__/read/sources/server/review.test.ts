import { expect, test } from '@jest/globals';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolshiftJson } from '../../../support/cli.ts';
import { folder, pullRequest, repository } from '../../../support/repository.ts';
import { freeAddress, linesOf, listening, scripted, serverCommand } from '../../../support/servers.ts';
import { definition } from '../../../support/tools.ts';

const REVIEW = ['review', '--base', 'main', '--router', 'lexical'];
const page = (description: string) => ({ first: { tools: [definition('track_parcel', description)] } });
const edits = (review) =>
  review.toolsets.flatMap(({ changes }) => changes.map(({ tool, kind }) => `${tool} ${kind}`));

test('a change to the lockfile alone is reviewed, and the lost parameter description shown', async () => {
  const listing = (id: unknown) => ({
    first: { tools: [definition('track_parcel', 'Finds a parcel.', { id })] },
  });
  const repo = pullRequest(
    {
      'toolshift.yml': { server: { command: serverCommand('scripted'), setup: 'cp deps.lock pages.txt' } },
      'deps.lock': listing('The parcel'),
    },
    { 'deps.lock': listing({ type: 'string' }) },
  );
  const review = await toolshiftJson(repo.path, REVIEW);
  expect(review.toolsets[0].changes).toMatchObject([
    {
      tool: 'track_parcel',
      details: [{ kind: 'parameter-description-changed', parameter: 'id', base: 'The parcel' }],
    },
  ]);
});

test("a commit's worktree is removed, and its snapshot reused until the spec changes", async () => {
  const log = join(folder(), 'log');
  const repo = pullRequest(
    scripted(page('Finds a parcel.'), { setup: `pwd >> ${log}`, env: { MODE: '${MODE}' } }),
    {
      'pages.txt': page('Finds a parcel by its id.'),
    },
  );
  const args = [...REVIEW, '--cache-dir', folder()];
  const worktrees = () => linesOf(log).filter((path) => path !== repo.path);

  for (const [MODE, started] of [
    ['a', 1],
    ['a', 1],
    ['b', 2],
  ] as const) {
    expect(edits(await toolshiftJson(repo.path, args, { MODE }))).toEqual(['track_parcel edited']);
    expect(worktrees()).toHaveLength(started);
  }
  expect(worktrees().filter(existsSync)).toEqual([]);
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('an untracked file counts for the working tree, and not for the commit that is checked out', async () => {
  const repo = repository({
    'toolshift.yml': { command: 'cat $(ls *.txt | tail -1)' },
    'a.txt': [definition('track_parcel', 'Finds a parcel.')],
  });
  repo.write({ 'b.txt': [definition('track_parcel', 'Finds a parcel by its id.')] });
  expect(edits(await toolshiftJson(repo.path, REVIEW))).toEqual(['track_parcel edited']);
});

test('an HTTP server is started from each side in turn, on one port', async () => {
  const { port, url } = await freeAddress();
  const server = { url, command: serverCommand('official', 'v2', port) };
  const repo = pullRequest(
    { 'toolshift.yml': { server }, 'wording.txt': 'Finds a parcel.' },
    { 'wording.txt': 'Finds it.' },
  );
  expect(edits(await toolshiftJson(repo.path, REVIEW))).toEqual(['track_parcel edited']);
});

test.each([
  ['a bare URL', {}, 'Both sides would be read from the one server'],
  ['a URL that something else already serves', { command: 'sleep 60' }, 'Something already answers'],
])('%s is never compared with itself', async (_, rest, message) => {
  const { url, close } = await listening((_request, response) => response.writeHead(404).end());
  const repo = pullRequest({ 'toolshift.yml': { server: { url, ...rest } } }, { 'server.rb': 'edited' });
  const review = await toolshiftJson(repo.path, REVIEW).finally(close);
  expect(review).toMatchObject({ exitCode: 2, verdict: 'incomplete' });
  expect(review.gaps[0]).toMatchObject({ stage: 'source', message: expect.stringContaining(message) });
});

test('a head whose server crashes is incomplete, and its tools are not reported as removed', async () => {
  const repo = pullRequest(scripted(page('Finds a parcel.')), { 'pages.txt': null });
  const review = await toolshiftJson(repo.path, REVIEW);
  expect(review).toMatchObject({
    exitCode: 2,
    verdict: 'incomplete',
    gaps: [
      { stage: 'source', message: expect.stringMatching(/exited with code 1.*no such file.*pages\.txt/) },
    ],
  });
  expect(edits(review)).toEqual([]);
});
