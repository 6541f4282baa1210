import { expect, test } from '@jest/globals';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { reviewOf } from '../support/review.ts';
import { definition } from '../support/tools.ts';

const THINGS = ['pod', 'node', 'secret', 'volume', 'route', 'quota', 'job', 'gateway'];
const inspector = (thing: string, parameters = {}, more = {}) =>
  definition(`inspect_${thing}`, `Shows the ${thing} with its ${thing}-labels.`, parameters, more);
const TOOLS = THINGS.map((thing) => inspector(thing));

/** The comment, and the part of it that is read without opening anything. */
async function comment(base: object[], head: object[], files = {}) {
  const { review, findings } = await reviewOf(
    { 'tools.json': JSON.stringify(base, null, 2), ...files },
    { 'tools.json': JSON.stringify(head, null, 2) },
  );
  const whole = renderMarkdown(review);
  return { whole, findings, open: whole.replace(/<details>.*?<\/details>/gs, '').trim() };
}

test('an edit to a description is in sight, and the advice to add cases is the last line', async () => {
  const edited = { ...TOOLS[0], description: 'Shows the pod with its recent pod-labels.' };
  const { open, whole } = await comment(TOOLS, [edited, ...TOOLS.slice(1)]);
  const lines = open.split('\n').filter(Boolean);
  expect(lines).toEqual([
    expect.stringMatching(/^### ✅/),
    expect.stringMatching(/^1 tool edited · .* · a patch release$/),
    '- ✏️ `inspect_pod`, description: Shows the pod with its <ins>recent</ins> pod-labels.',
    expect.stringMatching(/^<sub>To check routing/),
  ]);
  expect(whole).not.toMatch(/in full|No case expects/);
});

test('an edit to a long description shows its surroundings, and the fold has the whole', async () => {
  const filler = (from: number) => Array.from({ length: 60 }, (_, at) => `w${from + at}`).join(' ');
  const long = (word: string) => [definition('inspect_pod', `${filler(0)} ${word} ${filler(60)}.`)];
  const { open, whole } = await comment(long('old'), long('new'));
  expect(open).toContain('… w54 w55 w56 w57 w58 w59 <del>old</del> <ins>new</ins> w60 w61 w62 w63 w64 w65 …');
  expect(whole).toContain(`${filler(0)} <del>old</del> <ins>new</ins> ${filler(60)}`);
});

test('an added tool shows its parameters and hints', async () => {
  const inputSchema = {
    type: 'object',
    properties: { grace: { type: 'integer', description: 'Seconds to wait.' }, name: { type: 'string' } },
    required: ['name'],
  };
  const added = {
    name: 'evict_pod',
    description: 'Ends a pod.',
    inputSchema,
    annotations: { destructiveHint: true },
  };
  const { open, whole } = await comment(TOOLS, [...TOOLS, added]);
  expect(open).toContain('- ➕ `evict_pod(name, grace?)`, destructive: Ends a pod.');
  expect(whole).toContain('`grace` <i>(integer)</i>: Seconds to wait.');
});

test('a parameter that is renamed in eight tools is one line and one breaking change', async () => {
  const withKey = (key: string) =>
    THINGS.map((thing) => inspector(thing, { [key]: 'The cluster to look in.' }));
  const { open, findings } = await comment(withKey('clusterName'), withKey('meshCluster'));
  expect(findings.filter(({ rule }) => rule === 'breaking-change')).toHaveLength(8);
  expect(open).toMatch(/^### ⚠️ Toolshift: 1 breaking change;.*\n.* · a major release\n/);
  expect(open.match(/^[-*] .*/gm)).toEqual([
    '- ✏️ `clusterName` is now `meshCluster` in 8 tools: **breaks callers**',
  ]);
  expect(open).toContain('`toolshift changelog`');
});

test('of many changes, those that break come first, and each of the rest is named or counted', async () => {
  const added = Array.from({ length: 20 }, (_, at) =>
    definition(`plant_${at}x`, `Sows bed ${at} with seed kind ${at}.`),
  );
  const { open, whole } = await comment(TOOLS, [...added, ...TOOLS.slice(1)]);
  const items = open.split('\n\n')[1]?.match(/^- .*/gm) ?? [];
  expect(items[0]).toBe('- ➖ `inspect_pod` removed: **breaks callers**');
  expect(items.at(-1)).toMatch(/^- Also added `plant_\d+x`, .* and \d+ more\.$/);
  expect(items.length).toBeLessThan(12);
  for (const { name } of added) expect(whole).toContain(`➕ \`${name}()\``);
});

test('like findings of one rule are one item, and notes are out of sight', async () => {
  const blank = ['drain_node', 'seal_secret', 'grow_volume'].map((name) => definition(name, ''));
  const listing = definition('search_events', 'Searches the audit trail for a phrase.');
  const { open, whole, findings } = await comment(TOOLS, [...TOOLS, ...blank, listing]);
  expect(findings.filter(({ rule }) => rule === 'description-thin')).toHaveLength(3);
  expect(open.match(/^[-*] .*\(description-thin\).*$/gm)).toEqual([
    expect.stringMatching(/`drain_node`.* The same goes for `seal_secret` and `grow_volume`\./),
  ]);
  expect([open.includes('ℹ️'), whole.includes('(empty-unstated)')]).toEqual([false, true]);
});

test.each([
  ['track', /^\| ❌ Where is my parcel\? \|/m],
  [
    'track_the_shipment_of_a_parcel_by_number',
    /^[-*] ❌ Where is my parcel\?\n {2}- <i>base:<\/i> `track_the/m,
  ],
])('the cases of `%s` are a table only if a phone has room for it', async (name, row) => {
  const base = [definition(name, 'Follows a parcel on its long way from the depot to the door.')];
  const cases = { 'a.routing': `"Where is my parcel?" -> ${name}\n` };
  const { open } = await comment(base, [...base, definition('parcel', 'Where is a parcel.')], cases);
  expect(open).toMatch(row);
});

test('a break that blocks is in sight with its rule and remedy', async () => {
  const { open } = await comment(TOOLS, TOOLS.slice(2), { 'toolshift.yml': 'fail-on: warning\n' });
  expect(open).toMatch(
    /⚠️ Callers of `inspect_pod` and `inspect_node` will break\. Keep .*\(breaking-change\)/,
  );
});

test('an edit that could not be read is in the headline, and its file and remedy are the first fold', async () => {
  const tools = { 'tools.json': JSON.stringify(TOOLS) };
  const source = (text: string) => `class SowTool < Garden::Tool\n  description "${text}"\nend\n`;
  const { review } = await reviewOf(
    { ...tools, 'sow.rb': source('Sows a bed.') },
    { 'sow.rb': source('Sows every bed.') },
  );
  const [top, fold] = renderMarkdown(review).split('<details>');
  expect(top).toMatch(/^### ⚠️ Toolshift: edits in 1 file could not be read/);
  expect(fold).toMatch(/What could not be read.*`server:`.*`sow\.rb:2`/s);
});

test('numbers of items and headings that several descriptions gain are no shared edit', async () => {
  const steps = (thing: string) =>
    definition(
      `inspect_${thing}`,
      `Shows the ${thing} with its ${thing}-labels.\nSteps:\n1. Name the ${thing}.`,
    );
  const { open } = await comment(TOOLS.slice(0, 2), THINGS.slice(0, 2).map(steps));
  expect(open.match(/^- .*/gm)).toEqual([
    expect.stringContaining('`inspect_pod`, description'),
    expect.stringContaining('`inspect_node`, description'),
  ]);
});
