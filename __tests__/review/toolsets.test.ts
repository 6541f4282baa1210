import { describe, expect, test } from '@jest/globals';
import { createHost } from '../../src/host/create.ts';
import { memoryRevision } from '../../src/host/revision/memory.ts';
import { runReview } from '../../src/review/review.ts';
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

const MONOREPO = {
  'packages/shop/package.json': {},
  'packages/shop/tools.json': TOOLS,
  'packages/depot/go.mod': 'module depot',
  'packages/depot/tools.json': [TRACK],
  'packages/shop/shop.routing': CASES,
  'toolshift.yml': 'router: lexical\n',
};
const summary = ({ toolsets }) =>
  toolsets.map(({ name, tools, cases }) => `${name}: ${tools.length} tools, ${cases} cases`);

describe('a monorepo', () => {
  test('has a toolset for each package, which may share a tool name', async () => {
    const review = await reviewOf(MONOREPO, { 'packages/depot/tools.json': [TRACK, RIVAL] });
    expect(summary(review)).toEqual(['depot: 2 tools, 0 cases', 'shop: 3 tools, 4 cases']);
    expect(faults(review)).toEqual([]);
  });

  test('gives a shared case file to the toolsets that have its tools', async () => {
    const files = {
      ...MONOREPO,
      'packages/depot/tools.json': [RIVAL],
      'packages/shop/shop.routing': '',
      'all.routing': `${CASES}"Find my order" -> find_order\n`,
    };
    expect(summary(await reviewOf(files, {}))).toEqual(['depot: 1 tools, 2 cases', 'shop: 3 tools, 4 cases']);
  });

  test('sees no change when a package moves', async () => {
    const moved = {
      'packages/depot/go.mod': null,
      'packages/depot/tools.json': null,
      'store/go.mod': 'module store',
      'store/tools.json': [TRACK],
    };
    expect(changesIn(await reviewOf(MONOREPO, moved))).toEqual([]);
  });

  test('reports a deleted package as removed tools', async () => {
    const review = await reviewOf(MONOREPO, {
      'packages/depot/go.mod': null,
      'packages/depot/tools.json': null,
    });
    expect([review.verdict, changesIn(review)]).toEqual(['pass', ['removed track_shipment']]);
  });

  test('lets the config give a found toolset its own policy', async () => {
    const files = {
      ...MONOREPO,
      'toolshift.yml': 'router: lexical\ntoolsets: [{ name: shop, fail-on: never }]\n',
    };
    const review = await reviewOf(files, { 'packages/shop/tools.json': [...TOOLS, RIVAL] });
    expect(summary(review)).toEqual(['shop: 4 tools, 4 cases', 'depot: 1 tools, 0 cases']);
    expect([review.exitCode, faults(review)]).toEqual([0, ['error routing-regression track_shipment']]);
  });
});

test('one broken toolset leaves the others reviewed', async () => {
  const config = 'router: lexical\ntoolsets: [{ name: a, tools: a.json }, { name: b, tools: b.json }]\n';
  const review = await reviewOf(
    { 'toolshift.yml': config, 'a.json': [TRACK], 'b.json': [REFUND] },
    { 'a.json': '[', 'b.json': [REFUND, INVOICE] },
  );
  expect(review).toMatchObject({ exitCode: 2, gaps: [{ toolset: 'a', file: 'a.json' }] });
  expect(changesIn(review)).toEqual(['added get_invoice']);
});

describe("a fork's pull request", () => {
  const revision = (files) =>
    memoryRevision(
      Object.fromEntries(
        Object.entries(files).map(([name, content]) => [
          name,
          typeof content === 'string' ? content : JSON.stringify(content),
        ]),
      ),
    );
  const review = (base, head, fork = true) =>
    runReview(
      {
        base: revision(base),
        head: revision({ ...base, ...head }),
        overrides: {},
        trust: { fork, keyless: fork },
      },
      createHost({ env: { HF_HUB_OFFLINE: '1' }, cacheDir: false, commands: false, progress: () => {} }),
    );
  const withRival = { 'tools.json': [...TOOLS, RIVAL] };

  test.each([
    'router: lexical\nrules: { routing-regression: off }',
    'router: lexical\nfail-on: never\nignore: [{ rule: routing-regression, reason: Mine. }]',
    'router: auto',
    'router: lexical\ntoolsets: [{ name: mine, tools: tools.json, cases: other.routing }]',
    'router: lexical\ncases: [other.routing, "!desk.routing"]',
    'router: lexical\ntools: [old.json]',
    'router: lexical\ncommand: cat old.json',
  ])('cannot get past the check with %j', async (config) => {
    const result = await review(DESK, {
      ...withRival,
      'toolshift.yml': config,
      'other.routing': '',
      'old.json': TOOLS,
    });
    expect([result.verdict, faults(result)]).toEqual(['fail', ['error routing-regression track_shipment']]);
    expect(result.configChanges).not.toEqual([]);
  });

  test('cannot excuse a case that blocks on the base', async () => {
    const one = { message: 'Has my parcel left the warehouse?', expect: 'track_shipment' };
    const base = { ...DESK, 'desk.routing': '', 'a.routing.json': [one] };
    expect(
      (await review(base, { ...withRival, 'a.routing.json': [{ ...one, blocking: false }] })).verdict,
    ).toBe('fail');
  });

  test('is the only kind whose own config is set aside', async () => {
    const result = await review(
      DESK,
      { ...withRival, 'toolshift.yml': 'router: lexical\nrules: { routing-regression: off }' },
      false,
    );
    expect(result.verdict).toBe('pass');
  });

  test("gives a toolset that it adds the base's top-level policy", async () => {
    const base = { 'toolshift.yml': 'toolsets: [{ name: a, tools: a.json }]', 'a.json': [TRACK] };
    const config =
      'toolsets: [{ name: a, tools: a.json }, { name: b, tools: b.json, rules: { duplicate-name: off } }]';
    expect(faults(await review(base, { 'toolshift.yml': config, 'b.json': [REFUND, REFUND] }))).toEqual([
      'error duplicate-name issue_refund',
    ]);
  });
});
