import { describe, expect, test } from '@jest/globals';
import { toolshift, toolshiftJson } from '../support/cli.ts';
import { standInGitHub } from '../support/github/index.ts';
import { folder, repository, type Files } from '../support/repository.ts';
import { definition } from '../support/tools.ts';

const WATER = definition('water_lawn', 'Turns the sprinklers on for some minutes.');
const sowing = (parameters = {}, description = 'Sows seed in one bed of the garden.') => [
  definition('sow_bed', description, parameters),
  WATER,
];
const WARNING = '⚠️ Calls that were written for `sow_bed` no longer fit, and no announcement';

async function comment(base: object[], head: object[], message = 'Change', files: Files = {}, before = {}) {
  const repo = repository({ 'tools.json': base, 'CHANGELOG.md': '- Added `sow_bed`.\n', ...before });
  repo.commit({ 'tools.json': head, ...files }, message);
  const flags = ['--base', repo.first, '--router', 'lexical', '--format', 'markdown'];
  const { stdout, exitCode } = await toolshift(repo.path, ['review', ...flags]);
  return { exitCode, whole: stdout, open: stdout.replace(/<details>.*?<\/details>/gs, '') };
}

describe('a removed tool', () => {
  test.each<[string, Files, string]>([
    ['Tidy up', { 'CHANGELOG.md': '### Removed\n\n- sow_bed\n- Added `sow_bed`.\n' }, '`CHANGELOG.md`'],
    ['Tidy up', { '.changeset/dry.md': '---\n"garden": major\n---\nLess.\n' }, '`.changeset/dry.md`'],
    ['Tidy up', { '.changes/unreleased/a.yaml': 'kind: Breaking Change\n' }, '`.changes/unreleased/a.yaml`'],
    ['feat(garden)!: fewer tools', {}, 'A commit message'],
    ['Tidy up\n\nBREAKING CHANGE: one tool less', {}, 'A commit message'],
    ['Tidy up\n\nBREAKING CHANGE: no longer sows', {}, 'A commit message'],
    ['Tidy up\n\nDrops the unused sow_bed.', {}, 'A commit message'],
  ])('is announced by %j with %j', async (message, files, source) => {
    const { open, whole } = await comment(sowing(), [WATER], message, files);
    expect(open).toMatch(/^### ✅ Toolshift: 1 breaking change, announced;.*\n.* a major release\n/);
    expect(open).toContain('➖ `sow_bed` removed: **breaks callers**');
    expect(open).not.toContain('⚠️');
    expect(whole).toContain(`${source} announces it.`);
  });

  test.each<[string, Files]>([
    ['Tidy up', { 'CHANGELOG.md': '- Faster watering.\n- Added `sow_bed`.\n' }],
    ['Tidy up', { 'src/changelog.ts': '// breaking change: sow_bed\n' }],
    ['Speed up sow_bed\n\nRemove a log line.', {}],
    ['Remove sow_bed_twice', {}],
    ['Rename seed_bed to sow_bed', {}],
    ['Tidy up\n\nNo breaking changes.', {}],
    ['Tidy up\n\n## Breaking changes\n\nNone', {}],
    ['Tidy up\n\n- [x] Bug fix\n- [ ] Breaking change', {}],
    ['Tidy up\n\nThis is a fix rather than a\nbreaking change.', {}],
    ["This doesn't introduce breaking changes.", {}],
    ['fix: keep the build from breaking', {}],
    ['Tidy up', { 'CHANGELOG.md': '- Added `sow_bed`.\r\n' }],
    ['Tidy up', { 'CHANGELOG.md': null, 'docs/changelog.md': '- Added `sow_bed`.\n' }],
    ['A non-breaking change, breaking up a long file', {}],
  ])('is not announced by %j with %j', async (message, files) => {
    const { open } = await comment(sowing(), [WATER], message, files);
    expect(open).toMatch(/^### ⚠️ Toolshift: 1 breaking change;/);
    expect(open).toContain(WARNING);
  });

  test.each([
    ['2.0.0', false],
    ['1.5.0', true],
  ])('in version %s after 1.4.0 is warned of: %s', async (version, warns) => {
    const manifest = (number: string) => ({ 'package.json': { name: 'garden', version: number } });
    const { open } = await comment(sowing(), [WATER], 'Release', manifest(version), manifest('1.4.0'));
    expect(open.includes(WARNING)).toBe(warns);
  });

  test('is announced under a heading that an older release has too', async () => {
    const release = (version: number) => `## ${version}.0\n### Breaking changes\n- Less of ${version}.\n`;
    const [old, now] = [release(1), release(2) + release(1)].map((text) => ({ 'CHANGELOG.md': text }));
    expect((await comment(sowing(), [WATER], 'Release', now, old)).open).not.toContain(WARNING);
  });

  test("is not announced by a fixture's version", async () => {
    const fixture = (version: string) => ({ 'test/fixtures/a/package.json': { name: 'a', version } });
    expect((await comment(sowing(), [WATER], 'Tidy', fixture('1.0.0'), fixture('0.1.0'))).open).toContain(
      WARNING,
    );
  });

  test('was announced by its deprecation', async () => {
    const { open } = await comment(sowing({}, 'Deprecated: sow by hand.'), [WATER]);
    expect(open).toMatch(/^### ✅ Toolshift: 1 breaking change, announced;/);
  });

  test.each([
    ['fail-on: warning', 1, '❌'],
    ['rules: { breaking-change: error }', 1, '❌'],
    ['rules: { breaking-change: warning }', 0, '⚠️'],
  ])('is not waved through by an announcement under `%s`', async (config, code, icon) => {
    const before = { 'toolshift.yml': config };
    const { open, exitCode } = await comment(sowing(), [WATER], 'feat!: remove sow_bed', {}, before);
    expect([exitCode, open]).toEqual([
      code,
      expect.stringContaining(`### ${icon} Toolshift: 1 breaking change`),
    ]);
    expect(open).not.toContain('no announcement');
  });

  test("is announced by a commit's message over GitHub's API as in a clone", async () => {
    const hub = await standInGitHub({ 'tools.json': sowing() });
    const pull = hub.open({ 'tools.json': [WATER] });
    pull.push({ 'notes.txt': 'Dry.' }, 'Remove sow_bed');
    const env = { GITHUB_API_URL: `${hub.server.url}/api/v3`, GH_TOKEN: hub.token({ login: 'reviewer' }) };
    const remote = await toolshiftJson(folder(), ['pr', 'acme/shop#1', '--router', 'lexical'], env);
    expect(remote.findings).toMatchObject([
      { severity: 'warning', remedy: 'A commit message announces it.' },
    ]);
    expect((await hub.run(hub.on.pullRequest(pull))).summary).toContain('1 breaking change, announced');
  });
});

test.each([
  ['Drop the depth parameter and `row_gap`', false],
  ['Remove depth and row_gap from sow_bed', false],
  ['Drop the depth parameter', true],
  ['Rework sow_bed, and remove an in-depth comment', true],
])('each lost parameter must be told of: %s', async (message, warns) => {
  const { open } = await comment(
    sowing({ depth: 'How deep.', row_gap: 'How far apart.' }),
    sowing(),
    message,
  );
  expect(open.includes(WARNING)).toBe(warns);
});

test.each([
  [{ type: 'string' }, { type: 'string', minLength: 1 }, false],
  [{ type: 'string' }, { type: 'string', enum: ['north', 'south'] }, false],
  [{ type: 'number' }, { type: 'integer', minimum: 1 }, false],
  [{ type: 'number', minimum: 0 }, { type: 'number', exclusiveMinimum: 0 }, false],
  [{ type: 'number', maximum: 100 }, { type: 'number', maximum: 50 }, true],
  [{ enum: ['north', 'south'] }, { enum: ['north'] }, true],
  [{ type: 'integer' }, { type: 'string' }, true],
])('from %j to %j is a sure break: %s', async (before, after, isSure) => {
  const { open } = await comment(sowing({ bed: before }), sowing({ bed: after }));
  expect(open).toMatch(
    isSure
      ? /^### ⚠️ .*\n.* · a major release\n[^]*\*\*breaks callers\*\*/
      : /^### ✅ Toolshift: 1 schema that may break callers;.*\n.* · perhaps a major release\n[^]*: may break callers/,
  );
  expect(open.includes(WARNING)).toBe(isSure);
});

test.each([
  [['number', 'null'], false],
  ['object', true],
])('a number in the result that becomes %j is a sure break: %s', async (type, isSure) => {
  const giving = (own: unknown) => [
    { ...sowing()[0], outputSchema: { type: 'object', properties: { sown: { type: own } } } },
  ];
  expect((await comment(giving('number'), giving(type))).open.includes(WARNING)).toBe(isSure);
});

test('a rename is announced by a word on all the names', async () => {
  const prefixed = sowing().map((tool) => ({ ...tool, name: `garden_${tool.name}` }));
  const { open } = await comment(prefixed, sowing(), 'Drop the prefix from tool names');
  expect(open).toMatch(/^### ✅ Toolshift: 2 breaking changes, announced/);
});

test('one first limit on parameters of different tools is one line', async () => {
  const tools = (limit = {}) =>
    ['bed', 'pot'].flatMap((thing) =>
      ['weed', 'feed'].map((verb) =>
        definition(`${verb}_${thing}`, `To ${verb} a ${thing}.`, { [thing]: { type: 'string', ...limit } }),
      ),
    );
  const { open } = await comment(tools(), tools({ minLength: 1 }));
  expect(open.match(/^- .*/gm)).toEqual([
    '- ✏️ `bed` and `pot` `minLength` now `1` in 4 tools: may break callers',
  ]);
});

test('a tool does not read as one of the parameters that it loses', async () => {
  const { open } = await comment(sowing({ depth: 'How deep.', row_gap: 'How far apart.' }), sowing());
  expect(open).toContain('✏️ `sow_bed`: `depth` and `row_gap` removed');
});
