import { expect, test } from '@jest/globals';
import { createHost } from '../../../src/host/create.ts';
import { gitRevision } from '../../../src/host/revision/git.ts';
import type { Exec } from '../../../src/host/types.ts';
import { TRUSTED } from '../../../src/model/settings.ts';
import { runReview } from '../../../src/review/review.ts';
import { toolshiftJson } from '../../support/cli.ts';
import { configured, reviewed } from '../../support/contract.ts';
import { pullRequest } from '../../support/repository.ts';
import { definition } from '../../support/tools.ts';

const tools = (examples: string) => [
  definition('desk.search', 'Search the tickets by their fields.', {
    query: `A filter. Examples: ${examples}`,
  }),
];
const parser = (operators: string) => `const query = require('node:fs').readFileSync(0, 'utf8');
if (!/^\\w+[${operators}]/.test(query)) throw new SyntaxError('Unknown operator');
`;
const project = (command = 'node parse.cjs', key = 'desk.search.query') =>
  configured(
    { validators: { [key]: command } },
    tools('"owner=ana", "label:bug", "a:$(touch ran)", "<field>:<value>"'),
    { 'parse.cjs': parser(':=') },
  );
const review = (repo: { path: string }) =>
  toolshiftJson(repo.path, ['review', '--base', 'main', '--head', 'HEAD']);

test("a change to the backend's parser fails although no definition changed", async () => {
  const result = await review(pullRequest(project(), { 'parse.cjs': parser(':') }));
  expect(result).toMatchObject({ exitCode: 1, toolsets: [{ changes: [] }] });
  expect(result.findings.filter(({ state }) => state === 'new')).toMatchObject([
    {
      rule: 'example-invalid',
      file: 'tools.json',
      message:
        'The example `owner=ana` for `desk.search.query` is refused by its validator: `SyntaxError: Unknown operator`. A model that copies it makes a call that fails.',
    },
  ]);
});

test('an example that the base already refused does not block', async () => {
  const result = await review(
    pullRequest({ ...project(), 'parse.cjs': parser(':') }, { 'README.md': 'Hello.' }),
  );
  expect(result).toMatchObject({ exitCode: 0, verdict: 'pass' });
});

test.each([
  ['a command that does not exist', project('no-such-command-here'), 'could not start'],
  ['a script that does not exist', project('node missing.cjs'), 'could not start'],
  ['a mistyped parameter', project(undefined, 'desk.search.querry'), 'Did you mean `desk.search.query`?'],
])('%s is a gap, and blames no example', async (_, files, message) => {
  const result = await review(pullRequest(files, { 'README.md': 'Hello.' }));
  expect(result).toMatchObject({
    exitCode: 2,
    gaps: [{ stage: 'validator', message: expect.stringContaining(message) }],
  });
  expect(result.findings.filter(({ rule }) => rule === 'example-invalid')).toEqual([]);
});

test('the change that repairs a broken validator passes', async () => {
  const result = await review(pullRequest(project('node missing.cjs'), project()));
  expect(result).toMatchObject({ exitCode: 0, gaps: [] });
});

test('where no command may run, the review says so', async () => {
  const { notices, verdict } = await reviewed(project(), { ...project(), 'parse.cjs': parser(':') });
  expect(verdict).toBe('pass');
  expect(notices).toContainEqual({
    message:
      'The examples of `desk.search.query` were not given to their validators, since this run starts no commands.',
  });
});

test('a validator that hangs is stopped, and is a gap', async () => {
  const repo = pullRequest(project(), { 'parse.cjs': 'setInterval(() => {}, 1000);' });
  const host = createHost({
    env: { PATH: process.env.PATH },
    cacheDir: false,
    commands: true,
    progress: () => {},
  });
  const [base, head] = await Promise.all(['main', 'HEAD'].map((ref) => gitRevision(repo.path, ref)));
  const impatient: Exec = (command, options) => host.run!(command, { ...options, timeoutMs: 200 });
  const request = { base, head, overrides: { router: ['lexical'] }, trust: TRUSTED };
  expect(await runReview(request, { ...host, run: impatient })).toMatchObject({
    verdict: 'incomplete',
    gaps: [{ stage: 'validator', message: expect.stringContaining('did not end') }],
  });
});
