import { describe, expect, test } from '@jest/globals';
import { commentsBy, type StandIn, standInGitHub } from '../../support/github/index.ts';
import type { Fault } from '../../support/github/server.ts';
import { adding, FIND, HARMLESS, SHOP } from '../../support/github/shop.ts';
import type { PullRequest } from '../../support/github/site.ts';

const FAULTS: Fault[] = [
  { status: 502, after: true },
  { status: 403, message: 'Resource not accessible by integration' },
  { drop: 'midway', after: true },
  { status: 502 },
  { drop: 'unanswered', after: true },
];

type Flow = (
  hub: StandIn,
  pull: PullRequest,
) => Promise<{ exitCode: number; run: () => ReturnType<StandIn['run']> }>;

const FLOWS: Record<string, Flow> = {
  'a first review that fails': async (hub, pull) => ({
    exitCode: 1,
    run: () => hub.run(hub.on.pullRequest(pull)),
  }),
  'a label, with the token of an App': async (hub, pull) => {
    await hub.run(hub.on.pullRequest(pull), { login: 'shop-app[bot]' });
    const event = hub.on.label(pull, 'maintainer');
    return { exitCode: 0, run: () => hub.run(event, { login: 'shop-app[bot]' }) };
  },
  'a push that repairs it': async (hub, pull) => {
    await hub.run(hub.on.pullRequest(pull));
    pull.push(adding(HARMLESS));
    return { exitCode: 0, run: () => hub.run(hub.on.pullRequest(pull)) };
  },
  'a command': async (hub, pull) => {
    await hub.run(hub.on.pullRequest(pull));
    const event = hub.on.comment(pull, 'maintainer', '/toolshift accept fine');
    return { exitCode: 0, run: () => hub.run(event, { checkout: false }) };
  },
  'the queue after an acceptance': async (hub, pull) => {
    await hub.run(hub.on.label(pull, 'maintainer'));
    const event = hub.on.enqueue(pull);
    return { exitCode: 0, run: () => hub.run(event) };
  },
  'the second workflow, with no checkout': async (hub, pull) => {
    const forked = Object.assign(pull, { headRepository: { full_name: 'acme/fork' } });
    const event = hub.on.workflowRun(forked, hub.on.pullRequest(forked));
    return { exitCode: 1, run: () => hub.run(event, { checkout: false }) };
  },
};

/** Every fault at every request of every flow takes minutes. Otherwise each request of one flow meets one fault. */
const EXHAUSTIVE = process.env.TOOLSHIFT_TEST_ALL_FAULTS === '1';

describe.each(Object.entries(FLOWS).slice(0, EXHAUSTIVE ? undefined : 1))('%s', (_, flow) => {
  test('keeps its verdict and its one comment, whichever request fails', async () => {
    const hub = await standInGitHub(SHOP);
    const pull = hub.open(adding(FIND));
    const { exitCode, run } = await flow(hub, pull);
    const start = structuredClone({
      comments: pull.comments,
      lineComments: pull.lineComments,
      reviews: pull.reviews,
    });
    const again = async (intercept: typeof hub.server.intercept) => {
      Object.assign(pull, structuredClone(start));
      Object.assign(hub.server, { intercept, requests: [] });
      const result = await run();
      const comments = pull.comments.filter(({ user }) => user.type === 'Bot').length;
      return { exitCode: result.exitCode, comments, reviews: pull.reviews.length };
    };
    const sound = await again(() => {});
    expect(sound).toMatchObject({ exitCode, comments: 1 });

    for (const [at, operation] of hub.server.requests.entries()) {
      for (const fault of EXHAUSTIVE ? FAULTS : [FAULTS[at % 3]!]) {
        const result = await again((__, index) => (index === at ? fault : undefined));
        // A refused POST is not sent again, so what it would have made is missing.
        const refused = 'status' in fault && fault.status === 403;
        const missing = {
          'issues/create-comment': { comments: 0, reviews: 0 },
          'pulls/create-review': { reviews: 0 },
        };
        const expected = { ...sound, ...(refused && missing[operation as keyof typeof missing]) };
        expect({ operation, fault, ...result }).toEqual({ operation, fault, ...expected });
      }
    }
  }, 900_000);
});

test.each(['issues/create-comment', 'pulls/create-review'])(
  '%s is not sent again when only its reply was lost',
  async (lost) => {
    const hub = await standInGitHub(SHOP);
    hub.server.intercept = (operation) => (operation === lost ? { status: 502, after: true } : undefined);
    const pull = hub.open(adding(FIND));
    await hub.run(hub.on.pullRequest(pull));
    expect([
      hub.server.requests.filter((operation) => operation === lost),
      pull.comments.length,
      pull.reviews.length,
    ]).toEqual([[lost], 1, 1]);
  },
);

test.each([
  [
    'secondary',
    { status: 403, message: 'You have exceeded a secondary rate limit', headers: { 'retry-after': '1' } },
  ],
  ['hourly', { status: 429, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '0' } }],
])('it waits out the %s rate limit', async (_, fault) => {
  const hub = await standInGitHub(SHOP);
  const times: number[] = [];
  hub.server.intercept = (operation) =>
    operation === 'issues/create-comment' && times.push(Date.now()) === 1 ? fault : undefined;
  const pull = hub.open(adding(HARMLESS));
  const run = await hub.run(hub.on.pullRequest(pull));
  expect(commentsBy(pull)).toEqual([run.summary]);
  expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(990);
});

test('a limit that lasts an hour costs only the comment', async () => {
  const hub = await standInGitHub(SHOP);
  const headers = {
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3600),
  };
  hub.server.intercept = () => ({ status: 403, headers });
  const run = await hub.run(hub.on.pullRequest(hub.open(adding(FIND))));
  expect(run.exitCode).toBe(1);
  expect(run.summary).toContain('nothing that was accepted earlier counts');
  expect(run.commands).toContainEqual(expect.stringMatching(/^::warning title=Toolshift::.*rate limit/));
});
