import { describe, expect, test } from '@jest/globals';
import { toolshift, toolshiftJson } from '../support/cli.ts';
import {
  CASES,
  changesIn,
  DESK,
  faults,
  INVOICE,
  REFUND,
  reviewOf,
  RIVAL,
  TOOLS,
  TRACK,
} from '../support/desk.ts';
import { pullRequest, repository } from '../support/repository.ts';

const WITH_RIVAL = { 'tools.json': { tools: [...TOOLS, RIVAL] } };
const configured = (config: string) => ({ ...DESK, 'toolshift.yml': `router: lexical\n${config}\n` });
const { 'toolshift.yml': _, ...UNCONFIGURED } = DESK;

describe('a tool that takes a case from an unedited one', () => {
  test('fails the review, on the line that caused it', async () => {
    const review = await reviewOf(DESK, WITH_RIVAL);
    expect(review).toMatchObject({ exitCode: 1, version: 1, verdict: 'fail', gaps: [] });
    expect(faults(review)).toEqual(['error routing-regression track_shipment']);
    const line =
      JSON.stringify(WITH_RIVAL['tools.json'], null, 2)
        .split('\n')
        .findIndex((text) => text.includes(RIVAL.description)) + 1;
    expect(review.findings[0]).toMatchObject({ related: ['find_order'], file: 'tools.json', line });
    expect(review.toolsets[0].routing[0].cases[0]).toMatchObject({
      base: 'track_shipment',
      head: 'find_order',
      outcome: 'regressed',
      cause: ['find_order'],
    });
  });

  test.each([
    ['under auto', UNCONFIGURED],
    [
      'for a case with blocking: false',
      {
        ...configured('rules: { routing-regression: error }'),
        'desk.routing': '',
        'a.routing.json': [
          { message: 'Has my parcel left the warehouse?', expect: 'track_shipment', blocking: false },
        ],
      },
    ],
    ['when the rule is set to warning', configured('rules: { routing-regression: warning }')],
  ])('is only a warning %s', async (_name, files) => {
    const review = await reviewOf(files, WITH_RIVAL);
    expect([review.exitCode, faults(review)]).toEqual([0, ['warning routing-regression track_shipment']]);
  });

  test.each([
    [['--fail-on', 'warning'], 1, 'fail'],
    [['--router', 'lexical'], 1, 'fail'],
    [['--router', 'lexical', '--fail-on', 'never'], 0, 'fail'],
  ])('with %j exits %d', async (flags, exitCode, verdict) => {
    expect(await reviewOf(UNCONFIGURED, WITH_RIVAL, ...flags)).toMatchObject({ exitCode, verdict });
  });

  test('can be ignored with a reason, for that tool only', async () => {
    const ignoring = (tool: string) =>
      configured(`ignore: [{ rule: routing-regression, tools: [${tool}], reason: Known. }]`);
    expect(faults(await reviewOf(ignoring('track_*'), WITH_RIVAL))).toEqual([]);
    expect(faults(await reviewOf(ignoring('get_invoice'), WITH_RIVAL))).toHaveLength(1);
  });

  test('keeps its fingerprint when lines move', async () => {
    const first = await reviewOf(DESK, WITH_RIVAL);
    const moved = await reviewOf(DESK, { 'tools.json': [RIVAL, ...TOOLS], 'desk.routing': `\n\n${CASES}` });
    expect(moved.findings[0].fingerprint).toBe(first.findings[0].fingerprint);
    expect(moved.findings[0].line).not.toBe(first.findings[0].line);
  });
});

describe('only what the change made worse counts', () => {
  const edited = { ...INVOICE, description: `${INVOICE.description} The link lasts a day.` };

  test('an old duplicate and an old unknown tool do not block', async () => {
    const files = { ...DESK, 'tools.json': [...TOOLS, TRACK], 'desk.routing': `${CASES}"Hello" -> greet\n` };
    const review = await reviewOf(files, { 'tools.json': [TRACK, REFUND, edited, TRACK] });
    expect([review.verdict, faults(review)]).toEqual(['pass', []]);
    const old = review.findings.filter(({ severity }) => severity === 'error');
    expect(old.map(({ rule, state }) => `${state} ${rule}`)).toEqual([
      'existing case-unknown-tool',
      'existing duplicate-name',
    ]);
  });

  test('a new duplicate in another file does', async () => {
    const review = await reviewOf(DESK, { 'more/tools.json': [edited] });
    expect(faults(review)).toEqual(['error duplicate-name get_invoice']);
  });

  test('over the token budget, an increase blocks and a decrease passes', async () => {
    const tight = configured('tokens: { max-total: 10 }');
    const longer = { 'tools.json': [TRACK, REFUND, edited] };
    expect(faults(await reviewOf(tight, longer))).toEqual(['error token-budget get_invoice']);
    expect(faults(await reviewOf({ ...tight, ...longer }, { 'tools.json': TOOLS }))).toEqual([]);
    expect(faults(await reviewOf(configured('tokens: { max-increase: 2 }'), longer))).toEqual([
      'error token-budget get_invoice',
    ]);
    expect(faults(await reviewOf(configured('tokens: { max-increase: 50 }'), longer))).toEqual([]);
  });

  test("a stale branch is not blamed for the default branch's changes", async () => {
    const repo = pullRequest(DESK, { 'README.md': 'Hello' });
    repo.git('switch', 'main');
    repo.commit(WITH_RIVAL);
    repo.git('switch', 'change');
    expect(await toolshiftJson(repo.path, ['review'])).toMatchObject({ exitCode: 0, subject: 'nothing' });
  });
});

describe('cases that the change touches', () => {
  test('follow a renamed tool', async () => {
    const review = await reviewOf(DESK, {
      'tools.json': [{ ...TRACK, name: 'shipment_track' }, REFUND, INVOICE],
    });
    expect([changesIn(review), faults(review)]).toEqual([
      ['renamed shipment_track'],
      ['warning breaking-change shipment_track'],
    ]);
    expect(review.notices[0].message).toContain('toolshift accept');
  });

  test('block when their tool is removed and they stay', async () => {
    const review = await reviewOf(DESK, { 'tools.json': [TRACK, REFUND] });
    expect(faults(review)).toEqual([
      'error case-unknown-tool get_invoice',
      'warning breaking-change get_invoice',
    ]);
  });

  test('only warn when they can still pass without the removed tool', async () => {
    const files = { ...DESK, 'desk.routing': '"I want my money back" -> issue_refund | get_invoice' };
    expect(faults(await reviewOf(files, { 'tools.json': [TRACK, REFUND] }))).toEqual([
      'warning case-unknown-tool get_invoice',
      'warning breaking-change get_invoice',
    ]);
  });

  test('are no finding when deleted with their tool, and a warning when deleted alone', async () => {
    const without = { 'desk.routing': CASES.replace(/.*get_invoice\n/, '') };
    expect(faults(await reviewOf(DESK, { ...without, 'tools.json': [TRACK, REFUND] }))).toEqual([
      'warning breaking-change get_invoice',
    ]);
    expect(faults(await reviewOf(DESK, without))).toEqual(['warning case-removed get_invoice']);
  });

  test('get a "did you mean" for a mistyped tool', async () => {
    const review = await reviewOf(DESK, { 'desk.routing': `${CASES}"Refund me" -> issue_refnud\n` });
    expect(review.findings[0]).toMatchObject({
      rule: 'case-unknown-tool',
      line: 5,
      remedy: 'Did you mean `issue_refund`?',
    });
  });

  test('must pass when they are new and expect an added tool', async () => {
    const gift = {
      ...RIVAL,
      name: 'wrap_gift',
      description: 'Wrap a present in coloured paper before it is sent.',
    };
    const failing = (tool: string) => ({
      'tools.json': [...TOOLS, gift],
      'desk.routing': `${CASES}"Where is the receipt with the tax?" -> ${tool}\n`,
    });
    expect(faults(await reviewOf(DESK, failing('wrap_gift')))).toEqual([
      'error routing-new-failing wrap_gift',
    ]);
    expect(faults(await reviewOf(DESK, failing('issue_refund')))).toEqual([
      'warning routing-new-failing issue_refund',
    ]);
  });
});

describe('what the headline admits', () => {
  const headline = async (files, changed) =>
    (await toolshift(pullRequest(files, changed).path, ['review'])).stdout.split('\n').slice(0, 2);

  test('that routing was not checked, with no cases', async () => {
    const [title] = await headline({ 'tools.json': [TRACK] }, { 'tools.json': [TRACK, REFUND] });
    expect(title).toBe('✅ Toolshift: no faults in the definitions; routing was not checked');
  });

  test('that nothing changed, after a move between files and a new key order', async () => {
    const reordered = TOOLS.map((tool) => Object.fromEntries(Object.entries(tool).toReversed()));
    expect(await headline(DESK, { 'tools.json': null, 'spec-v2/all.json': reordered })).toEqual([
      '✅ Toolshift: no tool definition changed',
      '3 tools and 4 cases found',
    ]);
  });

  test('what was found, when the workflow is added', async () => {
    const workflow = 'jobs:\n  toolshift:\n    steps:\n      - uses: OWNER/toolshift@v1\n';
    const [title, summary] = await headline(DESK, { '.github/workflows/check.yml': workflow });
    expect(title).toBe('✅ Toolshift: set up');
    expect(summary).toMatch(/^3 tools and 4 cases found · \d+ tokens a request$/);
  });
});

test('the working tree is the default head, untracked files included', async () => {
  const repo = repository(DESK);
  repo.write({ 'extra/order.json': RIVAL });
  expect(changesIn(await toolshiftJson(`${repo.path}/extra`, ['review']))).toEqual(['added find_order']);
  expect(changesIn(await toolshiftJson(repo.path, ['review', '--head', 'HEAD']))).toEqual([]);
});
