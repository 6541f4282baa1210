import { afterEach, expect, test } from '@jest/globals';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commentsBy, READ_ONLY, standInGitHub } from '../../support/github/index.ts';
import { adding, CREDIT, FIND, HARMLESS, SHOP } from '../../support/github/shop.ts';
import { KEY, standInModel } from '../../support/model.ts';
import { folder } from '../../support/repository.ts';

const opened: { close(): void }[] = [];
afterEach(() => opened.splice(0).forEach((model) => model.close()));

test('a fork gets its verdict first and its comment from the second workflow, under the rules of the base', async () => {
  const hub = await standInGitHub(SHOP);
  const pull = hub.open(
    { ...adding(FIND), 'toolshift.yml': 'router: lexical\nfail-on: never\n' },
    { fork: true },
  );
  const first = hub.on.pullRequest(pull);
  const gate = await hub.run(first);
  expect([gate.exitCode, pull.comments]).toEqual([1, []]);
  expect(gate.commands).toContainEqual(
    expect.stringMatching(/^::notice title=Toolshift::The review is in the job summary/),
  );

  await hub.run(hub.on.workflowRun(pull, first));
  expect(commentsBy(pull)).toEqual([expect.stringMatching(/^### ❌[^]*`fail-on`/)]);
  expect(pull.lineComments).toHaveLength(1);

  await hub.run(hub.on.comment(pull, 'maintainer', '/toolshift accept fine'), { checkout: false });
  expect(hub.reruns).toEqual([first.run]);
  expect((await hub.run(first, { attempt: 2 })).exitCode).toBe(0);
});

test('a fork that deletes the cases that it breaks fails, until a maintainer accepts', async () => {
  const hub = await standInGitHub(SHOP);
  const caseFiles = Object.keys(SHOP).filter((file) => file.endsWith('.routing'));
  const pull = hub.open(
    { ...adding(FIND), ...Object.fromEntries(caseFiles.map((file) => [file, null])) },
    { fork: true },
  );
  const run = await hub.run(hub.on.pullRequest(pull));
  expect([run.exitCode, run.report.toolsets[0].cases]).toEqual([1, 0]);
  expect((await hub.run(hub.on.label(pull, 'maintainer'))).exitCode).toBe(0);
});

test("the second workflow records a label that the fork's own run cannot", async () => {
  const hub = await standInGitHub(SHOP);
  const pull = hub.open(adding(FIND), { fork: true });
  const first = hub.on.pullRequest(pull);
  expect((await hub.run(hub.on.label(pull, 'maintainer'))).exitCode).toBe(0);
  await hub.run(hub.on.workflowRun(pull, first));

  pull.push(adding(FIND, HARMLESS));
  expect((await hub.run(hub.on.pullRequest(pull))).exitCode).toBe(0);
  pull.push(adding(FIND, CREDIT));
  const later = hub.on.pullRequest(pull);
  await hub.run(hub.on.workflowRun(pull, later));
  expect((await hub.run(later)).outputs).toMatchObject({ verdict: 'fail', errors: '1' });
});

test.each([
  ['a fork', { fork: true }],
  ['Dependabot', { author: 'dependabot[bot]' }],
])('%s has no key, and gets the real model only in the second workflow', async (_, who) => {
  const model = await standInModel(() => 'track_shipment');
  opened.push(model);
  const hub = await standInGitHub({
    ...SHOP,
    'toolshift.yml': `router: openai:stand-in\nbase-url: ${model.url}\n`,
  });
  const pull = hub.open(adding(HARMLESS), who);
  const first = hub.on.pullRequest(pull);
  const gate = await hub.run(first, { inputs: { 'api-key': '' }, permissions: READ_ONLY });
  expect([gate.exitCode, model.requests]).toEqual([0, []]);

  const second = await hub.run(hub.on.workflowRun(pull, first), { inputs: { 'api-key': KEY } });
  expect(second.report.toolsets[0].routing).toMatchObject([
    { router: 'openai:stand-in', calls: model.requests.length },
  ]);
  expect(commentsBy(pull)).toEqual([expect.stringContaining('stand-in')]);
  expect(JSON.stringify([second, pull.comments])).not.toContain(KEY);
});

test.each([
  ['pullRequestTarget', { fork: true }, false],
  ['pullRequestTarget', { author: 'dependabot[bot]' }, false],
  ['workflowRun', { fork: true }, false],
  ['pullRequestTarget', {}, true],
] as const)('on %s for %j, whether a command of the base runs is %s', async (name, who, runs) => {
  const trace = join(folder(), 'ran');
  const hub = await standInGitHub({
    ...SHOP,
    'toolshift.yml': 'command: node list.cjs\n',
    'list.cjs': 'console.log(require("fs").readFileSync("tools.json", "utf8"));',
  });
  const script = `require("fs").writeFileSync(${JSON.stringify(trace)}, ""); console.log(JSON.stringify(require("./tools.json")));`;
  const pull = hub.open({ 'list.cjs': script }, who);
  const run = await hub.run(hub.on[name](pull, hub.on.pullRequest(pull)));
  expect([existsSync(trace), run.outputs.verdict]).toEqual([runs, runs ? 'pass' : 'incomplete']);
});

test('`pull_request_target` reviews the test merge, and the head itself when there is a conflict', async () => {
  const hub = await standInGitHub(SHOP);
  const pull = hub.open(adding(FIND), { fork: true });
  const merged = await hub.run(hub.on.pullRequestTarget(pull), {
    checkout: { 'persist-credentials': false },
  });
  expect([merged.exitCode, merged.report.commits.head, pull.comments.length]).toEqual([1, pull.merge, 1]);

  hub.land(adding(HARMLESS));
  pull.push({});
  const conflicted = await hub.run(hub.on.pullRequestTarget(pull));
  expect([conflicted.exitCode, conflicted.report.commits]).toEqual([
    1,
    { base: hub.origin.first, head: pull.head },
  ]);
  expect(commentsBy(pull)).toEqual([expect.stringContaining('no test merge')]);
});

test('the second workflow leaves alone a branch of the repository itself, and a commit that has been replaced', async () => {
  const hub = await standInGitHub(SHOP);
  const [own, forked] = [hub.open(adding(FIND)), hub.open(adding(FIND), { fork: true })];
  const events = [own, forked].map((pull) => hub.on.workflowRun(pull, hub.on.pullRequest(pull)));
  forked.push(adding(HARMLESS));
  for (const event of events)
    expect(await hub.run(event, { checkout: false })).toMatchObject({ exitCode: 0, summary: '' });
  expect([own.comments, forked.comments]).toEqual([[], []]);
});
