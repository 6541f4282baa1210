import { expect, test } from '@jest/globals';
import { found, reviewed } from '../../support/contract.ts';
import { definition } from '../../support/tools.ts';

const SOW = definition('sow_bed', 'Sows seed in one bed of the garden.');
const WATER = definition('water_lawn', 'Turns the sprinklers on for some minutes.');

function removing(files: Record<string, string>, edited = {}, head: object[] = [WATER]) {
  return found(
    'stale-mention',
    { ...files, ...edited, 'tools.json': head },
    { ...files, 'tools.json': [SOW, WATER] },
  );
}

test.each([
  ['README.md', '# Garden\r\n| `sow_bed` | sows |\r\n', 2],
  ['docs/guide.mdx', 'Start with sow_bed.', 1],
  ['src/guide.ts', 'export const GUIDE = `\nIn spring, use \\`sow_bed\\` first.`;', 2],
  ['garden/prompts.py', 'HINT = "Call the sow_bed tool for seed."', 1],
])('%s still names a removed tool', async (file, text, line) => {
  expect(await removing({ [file]: text })).toMatchObject([
    { severity: 'warning', tool: 'sow_bed', file, line },
  ]);
});

test.each([
  ['CHANGELOG.md', '- Added `sow_bed`.'],
  ['docs/migration.md', '`sow_bed` takes a row.'],
  ['README.md', '`sow_bed` is deprecated.'],
  ['README.md', 'See `sow_bed_twice` and `re_sow_bed`.'],
  ['tests/garden.test.ts', "test('we use sow_bed', () => {});"],
  ['src/garden.ts', '// Use sow_bed here.\nexport function sow_bed() {}'],
  ['garden/beds.py', 'with sow_bed() as bed:\n    pass'],
])('%s may say %j', async (file, text) => {
  expect(await removing({ [file]: text })).toEqual([]);
});

test('a line that the change wrote is meant', async () => {
  expect(
    await removing({ 'README.md': 'Use `sow_bed`.' }, { 'README.md': 'Where you had `sow_bed`, water.' }),
  ).toEqual([]);
});

test('all files are one finding, with the new name', async () => {
  const files = { 'README.md': '`sow_bed`', 'README.de.md': '`sow_bed`' };
  expect(await removing(files, {}, [{ ...SOW, name: 'seed_bed' }, WATER])).toMatchObject([
    {
      message: expect.stringContaining('`README.de.md` and `README.md` still name'),
      remedy: 'Write `seed_bed` there.',
    },
  ]);
});

test('a tool that another toolset still has is not gone', async () => {
  const files = {
    'README.md': '`sow_bed`',
    'b.json': [SOW],
    'toolshift.yml': { toolsets: ['a', 'b'].map((name) => ({ name, tools: `${name}.json` })) },
  };
  expect(
    await found('stale-mention', { ...files, 'a.json': [WATER] }, { ...files, 'a.json': [SOW, WATER] }),
  ).toEqual([]);
});

test('it fails no check that passed without it', async () => {
  const files = {
    'README.md': '`sow_bed`',
    'toolshift.yml': { 'fail-on': 'warning', rules: { 'breaking-change': 'off' } },
  };
  const { verdict, findings } = await reviewed(
    { ...files, 'tools.json': [SOW, WATER] },
    { ...files, 'tools.json': [WATER] },
  );
  expect([verdict, findings.map(({ rule }) => rule)]).toEqual(['pass', ['stale-mention']]);
});

test.each([
  ['## sow_bed\n\n- `seed_mix`: what to sow\n- `soil`: clay or peat-free', ['`seed_mix` and `peat-free`']],
  ['- `sow_bed(soil, depth=2)`', ['`depth`']],
  ['## sow_bed\n\n## water_lawn\n\n- `seed_mix`: what to spray', []],
  ['## sow_bed\n\n- `soil`: clay. `seed_mix` is no longer taken.', []],
])('the docs %j name what a tool no longer takes: %j', async (text, named) => {
  const sowing = (parameters: Record<string, unknown>) => ({
    'README.md': text,
    'tools.json': [definition('sow_bed', SOW.description, parameters), WATER],
  });
  const reports = await found(
    'stale-mention',
    sowing({ soil: { enum: ['clay'] } }),
    sowing({ seed_mix: 'What to sow.', depth: 'How deep.', soil: { enum: ['clay', 'peat-free'] } }),
  );
  expect(reports.map(({ message }) => message)).toEqual(
    named.map((names) => `\`README.md\` still names ${names}, which \`sow_bed\` no longer takes.`),
  );
});
