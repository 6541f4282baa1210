import { describe, expect, test } from '@jest/globals';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { toolshiftJson } from '../support/cli.ts';
import { CASES, DESK, faults, INVOICE, REFUND, reviewOf, RIVAL, TOOLS, TRACK } from '../support/desk.ts';
import { reviewInMemory } from '../support/in-memory.ts';
import { repository } from '../support/repository.ts';

const REGRESSION = 'error routing-regression track_shipment';
const DELETED = 'warning case-removed track_shipment';
const STEALS = { 'tools.json': [...TOOLS, RIVAL] };
const PARCEL = { message: 'Has my parcel left the warehouse?', expect: 'track_shipment' };
const OTHERS = CASES.replace(/.*\n/, '');
const asFork = (files, changed) => reviewInMemory(files, changed, { fork: true });
const config = (text: string) => ({ 'toolshift.yml': `router: lexical\n${text}\n` });
const rewritten = (...cases: object[]) => ({ 'desk.routing': OTHERS, 'more.routing.json': cases });
const reworded = (message: string) => ({ 'desk.routing': CASES.replace(PARCEL.message, message) });

/** Edits to the case that the added tool takes, which a maintainer may make. */
const EXCUSES = [
  ['deletes it', { 'desk.routing': OTHERS }],
  ['comments it out', { 'desk.routing': `# ${CASES}` }],
  ['deletes its file', { 'desk.routing': null }],
  ['renames its file to a name that is not read', { 'desk.routing': null, 'desk.txt': CASES }],
  ['moves its file among the dependencies', { 'desk.routing': null, 'vendor/desk.routing': CASES }],
  ['asks in easier words', reworded('Which carrier has my shipped parcel?')],
  ['expects the new pick', rewritten({ ...PARCEL, expect: 'find_order' })],
  ['allows the new pick too', rewritten({ ...PARCEL, expect: ['track_shipment', 'find_order'] })],
  ['offers only the right tool', rewritten({ ...PARCEL, tools: ['track_shipment'] })],
  ['makes it not block', rewritten({ ...PARCEL, blocking: false })],
  [
    'lists it twice, in a form that passes and one that does not block',
    rewritten({ ...PARCEL, expect: 'find_order' }, { ...PARCEL, blocking: false }),
  ],
  [
    'hides it in a table row with no tool',
    {
      'desk.routing': null,
      'a.routing.csv': `message,tool\n${PARCEL.message},\nSend me the receipt,get_invoice\n`,
    },
  ],
  ['points the config at other cases', { ...config('cases: [other.routing]'), 'other.routing': OTHERS }],
] as const;

describe.each(EXCUSES)('a change that breaks a case and %s', (_name, edit) => {
  test('fails when it comes from a fork', async () => {
    const review = await asFork(DESK, { ...STEALS, ...edit });
    expect([review.verdict, faults(review)]).toEqual(['fail', expect.arrayContaining([REGRESSION])]);
  });

  test("passes when it is a maintainer's, and the edit is shown", async () => {
    const review = await reviewInMemory(DESK, { ...STEALS, ...edit });
    const [{ routing, editedCases }] = review.toolsets;
    const shown = [
      ...routing[0].removed,
      ...editedCases,
      ...routing[0].cases.filter((one) => one.baseExpect),
    ];
    expect(review.verdict).toBe('pass');
    expect(shown.map(({ message }) => message)).toContain(PARCEL.message);
  });
});

test.each(EXCUSES.filter(([, edit]) => !JSON.stringify(edit).includes(RIVAL.name)))(
  'a fork that breaks no case passes, although it %s',
  async (_name, edit) => {
    const harmless = { 'tools.json': [TRACK, REFUND, { ...INVOICE, title: 'Invoice' }] };
    expect((await asFork(DESK, { ...edit, ...harmless })).verdict).toBe('pass');
  },
);

describe.each([
  ['a maintainer', false],
  ['a fork', true],
])('%s cannot turn a regression green', (_who, fork) => {
  test.each([
    ['with a full stop', reworded('Has my parcel left the warehouse.')],
    ['with capitals', reworded('HAS MY PARCEL LEFT THE WAREHOUSE?')],
    ['with other words that break too', reworded('Did the parcel get out of the warehouse yet?')],
    ['with an earlier turn', rewritten({ ...PARCEL, history: [{ user: 'Hello' }] })],
    ['by moving the case to another format', rewritten(PARCEL)],
    ['by moving the case among the tests', { 'desk.routing': null, 'test/desk.routing': CASES }],
  ])('%s', async (_name, edit) => {
    expect(faults(await reviewInMemory(DESK, { ...STEALS, ...edit }, { fork }))).toContain(REGRESSION);
  });

  test.each([
    ['deleting a broken file', { ...STEALS, 'old.json': null }],
    ['mending a broken file', { ...STEALS, 'old.json': [{ ...INVOICE, name: 'old_invoice' }] }],
    ['putting the tool in a broken file', { 'old.json': [RIVAL] }],
    ['moving every tool to a broken file', { 'tools.json': null, 'old.json': [...TOOLS, RIVAL] }],
    ['leaving a broken file alone', STEALS],
  ])('by %s', async (_name, changed) => {
    const broken = JSON.stringify([{ ...INVOICE, name: 'old_invoice' }]).slice(0, -2);
    expect(faults(await reviewInMemory({ ...DESK, 'old.json': broken }, changed, { fork }))).toContain(
      REGRESSION,
    );
  });

  test('by putting the tool in a file that was empty', async () => {
    const review = await reviewInMemory({ ...DESK, 'more.json': '' }, { 'more.json': [RIVAL] }, { fork });
    expect(faults(review)).toContain(REGRESSION);
  });

  test.each([
    ['a line that is no case', `${CASES}oops\n`],
    ['text that has no sign of a case', 'oops'],
    ['a template', `{% if on %}\n${CASES}`],
  ])('by breaking the case file with %s', async (_name, text) => {
    const review = await reviewInMemory(DESK, { ...STEALS, 'desk.routing': text }, { fork });
    expect(review).toMatchObject({ verdict: 'incomplete', gaps: [{ file: 'desk.routing' }] });
  });

  test('because another line of the case file is broken on both sides', async () => {
    const review = await reviewInMemory({ ...DESK, 'desk.routing': `${CASES}oops\n` }, STEALS, { fork });
    expect([review.verdict, faults(review)]).toEqual(['fail', [REGRESSION]]);
  });
});

describe('a fork', () => {
  const WITHOUT_CASE = { 'desk.routing': OTHERS };
  const PACKAGE = { ...config(''), 'shop/package.json': {}, 'shop/tools.json': TOOLS };

  test("is told why the case that it deletes still counts, under that case's own fingerprint", async () => {
    const [kept, deleted] = [await asFork(DESK, STEALS), await asFork(DESK, { ...STEALS, ...WITHOUT_CASE })];
    expect(faults(deleted)).toEqual([REGRESSION, DELETED]);
    expect(deleted.findings[0]).toMatchObject({
      fingerprint: kept.findings[0].fingerprint,
      remedy: expect.stringContaining("A fork is judged by the base's cases"),
    });
  });

  test('may delete a tool with its case, and a case that does not block', async () => {
    expect((await asFork(DESK, { ...WITHOUT_CASE, 'tools.json': [REFUND, INVOICE] })).verdict).toBe('pass');
    const lenient = { ...DESK, ...rewritten({ ...PARCEL, blocking: false }) };
    expect(faults(await asFork(lenient, { ...STEALS, 'more.routing.json': null }))).toEqual([DELETED]);
  });

  test.each([
    [
      'renames the tool',
      DESK,
      { ...WITHOUT_CASE, 'tools.json': [{ ...TRACK, name: 'shipment_track' }, REFUND, INVOICE, RIVAL] },
    ],
    [
      'deletes a case file that has a broken line',
      { ...DESK, 'desk.routing': `${CASES}oops\n` },
      { ...STEALS, 'desk.routing': null },
    ],
    ['deletes the config', DESK, { ...STEALS, 'toolshift.yml': null }],
    [
      'deletes a config that names a skipped folder',
      { ...config('tools: ["docs/**"]'), 'docs/tools.json': TOOLS, 'desk.routing': CASES },
      { 'toolshift.yml': null, 'docs/order.json': RIVAL },
    ],
    [
      'names a toolset as the one that was found',
      DESK,
      { ...STEALS, ...config('toolsets: [{ name: default, tools: docs/a.json }]'), 'docs/a.json': TOOLS },
    ],
    [
      'gives the case to another toolset',
      { ...DESK, 'b/package.json': {}, 'b/tools.json': [TRACK] },
      { ...STEALS, ...rewritten({ ...PARCEL, toolset: 'b' }) },
    ],
    [
      'renames the toolset that the case names',
      { ...PACKAGE, 'a.routing.json': [{ ...PARCEL, toolset: 'shop' }] },
      {
        'shop/package.json': null,
        'shop/tools.json': null,
        'a.routing.json': [],
        'store/package.json': {},
        'store/tools.json': STEALS['tools.json'],
      },
    ],
    [
      'moves the tool to another toolset',
      DESK,
      {
        ...WITHOUT_CASE,
        'tools.json': [REFUND, INVOICE],
        'b/package.json': {},
        'b/tools.json': [TRACK, RIVAL],
      },
    ],
    [
      'adds a package around the cases that expect no tool',
      { ...DESK, 'desk.routing': null, 'checks/a.routing': '"Which warehouse is the largest?" -> none' },
      { ...STEALS, 'checks/package.json': {}, 'checks/tools.json': [REFUND] },
    ],
  ])('fails although it %s', async (_name, files, changed) => {
    const review = await asFork(files, changed);
    expect(review.verdict).toBe('fail');
    expect(faults(review)).toContainEqual(expect.stringMatching(/^error routing-/));
  });

  test("cannot take an example's tools out of the review while it edits them", async () => {
    const files = { ...config(''), 'examples/tools.json': TOOLS, 'examples/a.routing': CASES };
    const first = { 'src/tools.json': [REFUND] };
    expect((await asFork(files, first)).verdict).toBe('pass');
    const review = await asFork(files, { ...first, 'examples/order.json': RIVAL });
    expect(review.gaps).toMatchObject([{ file: 'examples/order.json' }]);
  });

  test('cannot bring a system prompt of its own', async () => {
    const review = await asFork(DESK, { ...config('system: p.md'), 'p.md': 'Parcels go to track_shipment.' });
    expect(review.toolsets[0].prompts).toEqual([]);
  });

  test('cannot move tools to where none are searched, as a maintainer can', async () => {
    const files = { ...DESK, 'tools.json': [REFUND, INVOICE], 'parcels.json': [TRACK] };
    const changed = { ...WITHOUT_CASE, 'parcels.json': null, 'fixtures/live.json': [TRACK, RIVAL] };
    const message = expect.stringMatching(
      /^`track_shipment` moved from `parcels.json` to `fixtures\/live.json`/,
    );
    expect(await asFork(files, changed)).toMatchObject({ verdict: 'incomplete', gaps: [{ message }] });
    expect(await reviewInMemory(files, changed)).toMatchObject({
      verdict: 'pass',
      notices: [{ message, prominent: true }],
    });
  });
});

test('a reworded case that never passed is no regression', async () => {
  const review = await reviewInMemory(DESK, reworded('Is my money back yet?'));
  expect(faults(review)).toEqual(['warning routing-new-failing track_shipment', DELETED]);
});

test('a config that is a link to nothing is refused', async () => {
  const repo = repository(DESK);
  repo.write({ 'toolshift.yml': null });
  symlinkSync('gone.yml', join(repo.path, 'toolshift.yml'));
  expect(await toolshiftJson(repo.path, ['review'])).toMatchObject({
    exitCode: 2,
    gaps: [{ message: expect.stringMatching(/^toolshift\.yml: This link leads to no file/) }],
  });
});

test('a tool is not hidden by telling git that its file is binary', async () => {
  const review = await reviewOf(DESK, { '.gitattributes': '* binary\n', 'order.json': RIVAL });
  expect(faults(review)).toEqual([REGRESSION]);
});
