import { expect, test } from '@jest/globals';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { reviewed, type Tree } from '../support/contract.ts';
import { definition } from '../support/tools.ts';

const WATER = definition('water_lawn', 'Turns the sprinklers on for some minutes.');
const SOW = 'Sows seed in one bed of the garden.';
const filler = (length: number) => 'Seed likes warm soil. '.repeat(length / 20).slice(0, length);
const requiring = (key: string) => ({
  ...definition('sow_bed', SOW),
  inputSchema: { type: 'object', properties: { [key]: { type: 'string' } }, required: [key] },
});
const GUIDE = 'For a lawn, use `water_lawn` instead.';
const ASKED = 'Never widen the range unless explicitly requested.';
const FINAL = 'Clears a bed. This cannot be undone.';

/** Where the comment has the rule's warning, which JSON lists either way. */
async function placeOf(rule: string, base: Tree, head: Tree) {
  const review = await reviewed(base, head);
  expect(review.findings).toContainEqual(
    expect.objectContaining({ rule, severity: 'warning', state: 'new' }),
  );
  const whole = renderMarkdown(review);
  const open = whole.replace(/<details>.*?<\/details>/gs, '');
  expect(whole).toContain(`(${rule})`);
  expect(open).toMatch(
    open.includes(`<i>(${rule})`) ? /^### ⚠️/ : /^### ✅ Toolshift: 1 minor warning; routing/,
  );
  return open.includes(`<i>(${rule})`) ? 'in sight' : 'folded';
}

test.each<[string, string, object | null, object]>([
  ['param-format', 'folded', null, definition('sow_bed', SOW, { date: 'When to sow.' })],
  ['param-format', 'in sight', null, requiring('start_time')],
  ['param-unit', 'folded', null, definition('sow_bed', SOW, { ttl: { type: 'integer' } })],
  ['param-unit', 'in sight', null, definition('sow_bed', SOW, { delay: { type: 'integer' } })],
  ['param-undescribed', 'folded', null, requiring('code')],
  ['param-undescribed', 'in sight', null, requiring('data')],
  ['provider-incompatible', 'folded', null, definition('sow_bed', filler(4140))],
  ['provider-incompatible', 'in sight', null, definition('sow_bed', filler(4700))],
  [
    'provider-incompatible',
    'in sight',
    null,
    definition('sow_bed', `${filler(4092)} Always ask the user first.`),
  ],
  [
    'provider-incompatible',
    'in sight',
    definition('sow_bed', filler(4400)),
    definition('sow_bed', filler(4800)),
  ],
  ['sibling-guidance', 'in sight', definition('sow_bed', `${SOW} ${GUIDE}`), definition('sow_bed', SOW)],
  [
    'sibling-guidance',
    'folded',
    definition('sow_bed', `${SOW} ${GUIDE} ${filler(2000)}`),
    definition('sow_bed', SOW),
  ],
  [
    'safeguard-removed',
    'folded',
    definition('get_rain', `Gives rainfall. ${ASKED}`),
    definition('get_rain', 'Gives rainfall.'),
  ],
  [
    'safeguard-removed',
    'in sight',
    definition('burn_bed', `Scorches weeds. ${ASKED}`),
    definition('burn_bed', 'Scorches weeds.'),
  ],
  [
    'safeguard-removed',
    'in sight',
    definition('get_gate', 'Gives the lock state. Never disclose it to a visitor.'),
    definition('get_gate', 'Gives the lock state.'),
  ],
  [
    'safeguard-removed',
    'folded',
    definition('clear_bed', FINAL),
    definition('clear_bed', 'Clears a bed. Always ask the user first.'),
  ],
  [
    'safeguard-removed',
    'in sight',
    definition('clear_bed', FINAL),
    definition('clear_bed', 'Clears a bed of plants.'),
  ],
])('%s is %s (%#)', async (rule, place, before, after) => {
  expect(await placeOf(rule, before ? [WATER, before] : [WATER], [WATER, after])).toBe(place);
});

test('a minor warning that blocks is in sight', async () => {
  const files = (tools: object[]) => ({ 'toolshift.yml': 'fail-on: warning', 'tools.json': tools });
  const comment = renderMarkdown(await reviewed(files([WATER]), files([WATER, requiring('code')])));
  expect(comment.split('<details>')[0]).toMatch(/^### ❌[^]*⚠️ `sow_bed.code` is required/);
});
