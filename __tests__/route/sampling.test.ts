import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { memoryStore } from '../../src/host/cache/memory.ts';
import { fisher } from '../../src/route/confirm/fisher.ts';
import type { Asked } from '../support/model.ts';
import { CASES, FIND, model, offers, route, SHOP, shopkeeper, unrelated } from '../support/routing.ts';
import { definition } from '../support/tools.ts';

const one = { cases: CASES.slice(0, 1) };
const added = { tools: [...SHOP, FIND] };

/** On the head, the model gives these answers in turn, over and over. */
function inTurn(...answers: string[]) {
  let turn = 0;
  return (asked: Asked) => (offers(asked, FIND.name) ? answers[turn++ % answers.length]! : 'track_parcel');
}

test('a regression is confirmed on fresh samples, and a rerun is free', async () => {
  const { overrides, requests } = await model(shopkeeper);
  const options = { overrides, cache: memoryStore() };
  const first = await route({}, added, options);
  expect(first.lines).toEqual([
    'regressed: track_parcel 6/6 > find_order 0/6 (find_order)',
    'same: issue_refund 1/1 > issue_refund 1/1',
    'same: get_invoice 1/1 > get_invoice 1/1',
  ]);
  expect([first.verdict, first.run.calls, requests.length]).toEqual(['fail', 18, 18]);

  const again = await route({}, added, options);
  expect([again.lines, again.run.calls, requests.length]).toEqual([first.lines, 0, 18]);
  const fresh = await route({}, added, { ...options, overrides: { ...overrides, fresh: true } });
  expect(fresh.run.calls).toBe(18);
});

test('one stray pick is flaky, and does not block', async () => {
  const { overrides } = await model(inTurn('find_order', 'track_parcel', 'track_parcel', 'track_parcel'));
  const { verdict, lines } = await route(one, added, { overrides });
  expect([verdict, lines]).toEqual(['pass', ['flaky: track_parcel 3/3 > track_parcel 3/3']]);
});

test('a partial fall takes more samples to confirm', async () => {
  const { overrides } = await model(inTurn('find_order', 'find_order', 'track_parcel'));
  expect((await route(one, added, { overrides })).lines).toEqual([
    'regressed: track_parcel 16/16 > find_order 5/16 (find_order)',
  ]);
});

test.each([
  [['track_parcel'], 'new: track_parcel 0/1 > track_parcel 0/6', 'fail'],
  [
    ['track_parcel', 'find_order', 'find_order', 'find_order'],
    'new: track_parcel 0/1 > find_order 3/3',
    'pass',
  ],
  [['track_parcel', 'find_order'], 'flaky: track_parcel 0/1 > find_order 5/10', 'pass'],
])('a new case that gets %j', async (answers, line, verdict) => {
  const { overrides } = await model(inTurn(...answers));
  const review = await route(
    { cases: [] },
    { ...added, cases: [{ ...CASES[0], expect: 'find_order' }] },
    { overrides },
  );
  expect([review.lines, review.verdict]).toEqual([[line], verdict]);
});

test.each([
  [['find_order'], 'moved: track_parcel 3/3 > find_order 3/3 (find_order)'],
  [['find_order', 'track_parcel'], 'same: track_parcel 1/1 > find_order 1/1'],
])('a move to %j is reported only if it repeats', async (answers, line) => {
  const { overrides } = await model(inTurn(...answers));
  const cases = [{ ...CASES[0], expect: ['track_parcel', 'find_order'] }];
  expect((await route({ cases }, added, { overrides })).lines).toEqual([line]);
});

test('an edit reruns its own case and five sentinels, and `scope: all` everything', async () => {
  const { tools, cases } = unrelated(40);
  const edited = { tools: tools.with(0, { ...tools[0]!, description: 'Reworded.' }) };
  const { overrides } = await model(({ message }) => message);
  const { run } = await route({ tools, cases }, edited, { overrides });
  expect([
    run.cases[0]?.outcome,
    run.cases.filter(({ outcome }) => outcome === 'same').length,
    run.calls,
  ]).toEqual(['same', 6, 12]);
  expect(
    (await route({ tools, cases }, edited, { overrides: { ...overrides, scope: 'all' } })).run.calls,
  ).toBe(80);
});

test('a case that the cache shows going to an edited tool is rerun', async () => {
  const { tools, cases } = unrelated(40);
  const [thief, cache] = [tools[0]!, memoryStore()];
  const { overrides } = await model(({ message }) => (message.startsWith('zqr') ? thief.name : message));
  const reworded = (description: string) => ({ tools: tools.with(0, { ...thief, description }) });
  await route({ tools, cases }, reworded('Once.'), { cache, overrides: { ...overrides, scope: 'all' } });
  const { run } = await route({ tools, cases }, reworded('Twice.'), { cache, overrides });
  expect(run.cases.filter(({ base }) => base === thief.name)).toHaveLength(
    1 + cases.filter(({ message }) => message.startsWith('zqr')).length,
  );
});

test('an edit that no model is shown takes no call', async () => {
  const { overrides } = await model(shopkeeper);
  const { lines, run } = await route(
    {},
    { tools: SHOP.map((tool) => ({ ...tool, annotations: { readOnlyHint: true } })) },
    { overrides },
  );
  expect([lines, run.calls]).toEqual([['skipped', 'skipped', 'skipped'], 0]);
});

test('a catch-all that a sentinel meets makes every case run', async () => {
  const { tools, cases } = unrelated(40);
  const taken = cases.filter((_, index) => index % 4 === 0).map(({ message }) => message);
  const { overrides } = await model((asked) =>
    offers(asked, 'run_cli') && taken.includes(asked.message) ? 'run_cli' : asked.message,
  );
  const { run } = await route(
    { tools, cases },
    { tools: [...tools, definition('run_cli', 'Does anything.')] },
    { overrides },
  );
  expect(run.widened).toBe(true);
  expect(
    run.cases
      .filter(({ outcome }) => outcome !== 'same')
      .map(({ message, outcome, cause }) => [message, outcome, cause]),
  ).toEqual(taken.map((message) => [message, 'regressed', ['run_cli']]));
});

test('the cause is found by reverting, even when neither pick was edited', async () => {
  const hint = 'Parcels are handled by get_invoice.';
  const { overrides } = await model(({ tools }) =>
    tools.some(({ description }) => description === hint) ? 'get_invoice' : 'track_parcel',
  );
  const tools = SHOP.with(0, { ...SHOP[0]!, description: 'Tracks a parcel.' }).with(1, {
    ...SHOP[1]!,
    description: hint,
  });
  const { lines } = await route(
    { ...one, system: 'Be brief.' },
    { tools, system: 'Be kind.' },
    { overrides },
  );
  expect(lines).toEqual(['regressed: track_parcel 6/6 > get_invoice 0/6 (issue_refund)']);
});

test("Fisher's test gives the textbook values, and falls as the lead grows", () => {
  expect(fisher({ passed: 6, total: 6 }, { passed: 0, total: 6 })).toBeCloseTo(1 / 924, 12);
  expect(fisher({ passed: 3, total: 4 }, { passed: 1, total: 4 })).toBeCloseTo(17 / 70, 12);
  const share = fc.nat(23);
  fc.assert(
    fc.property(share, share, (high, low) => {
      const at = (passed: number) => fisher({ passed, total: 24 }, { passed: low, total: 24 });
      return at(high + 1) > 0 && at(high + 1) <= at(high) + 1e-12 && at(high) <= 1 + 1e-12;
    }),
    { seed: 1 },
  );
});
