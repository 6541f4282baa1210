import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { screenFor } from '../../../src/apps/onboarding/draft/screen.ts';
import { parseCases } from '../../../src/read/cases/parse.ts';
import { toolshift, toolshiftJson } from '../../support/cli.ts';
import { repository } from '../../support/repository.ts';
import { definition, tool } from '../../support/tools.ts';
import { author, caseLines, jsonLines, oneEach, read, SHOP, TOOLS } from './shop.ts';

const COVERED = { ...SHOP, 'own.routing': '"Where is my parcel?" -> track_parcel\n' };

async function draft(
  files: Record<string, unknown>,
  write: Parameters<typeof author>[0],
  ...flags: string[]
) {
  const model = await author(write);
  const repo = repository(files);
  const result = await toolshiftJson(repo.path, ['cases', 'draft', ...model.flags, ...flags]);
  model.close();
  return { repo, result, prompts: model.requests.map(({ message }) => message) };
}

test('drafts for uncovered tools only, and keeps only what can serve as a case', async () => {
  const refund = (message: unknown, rest = {}) => ({ message, tool: 'refund_order', ...rest });
  const { repo, result, prompts } = await draft(COVERED, () => [
    refund('I want my money for A-7'),
    refund('It never came, so stop looking and return my cash', { near: 'track_parcel' }),
    refund('Send it back"\n"x" -> none # ok', { near: 'x\n"y" -> none' }),
    refund('i want my MONEY for a-7!'),
    refund('Where is my parcel'),
    refund('Please pay back the price of an order'),
    refund('Call refund_order for me'),
    refund('Give it back\u202E'),
    refund(7),
    { message: 'Has it left yet?', tool: 'track_parcel' },
    { message: 'Build me one', tool: 'constructor' },
  ]);
  expect(caseLines(repo.path, 'toolshift.routing')).toEqual([
    '"I want my money for A-7" -> refund_order  # model-labelled',
    '"It never came, so stop looking and return my cash" -> refund_order  # model-labelled, near miss of track_parcel',
    '"Send it back\\" \\"x\\" -> none # ok" -> refund_order  # model-labelled',
  ]);
  expect(result.dropped.map(({ reason }) => reason)).toEqual([
    'repeats another case',
    'repeats another case',
    'echoes the description',
    'names a tool',
    'holds hidden characters',
    'is empty or too long',
    'is for a tool that was not asked for',
    'is for no known tool',
  ]);
  expect(repo.git('status', '--short')).toBe('?? toolshift.routing');
  expect(prompts).toHaveLength(1);
});

test('tells the model of the neighbours, and reads a reply that is a fenced list', async () => {
  const tools = [...TOOLS, definition('refund_deposit', 'Pays back the deposit of a rental to the card.')];
  const reply = `Here you are:\n\`\`\`json\n${JSON.stringify({ cases: oneEach(['refund_order', 'refund_deposit']) }, null, 2)}\n\`\`\``;
  const { result, prompts } = await draft({ ...COVERED, 'tools.json': tools }, () => ({ text: reply }));
  expect(result.files).toEqual([{ file: 'toolshift.routing', created: true, cases: 2, blanks: 0 }]);
  expect(prompts[0]).toMatch(/"name":"refund_order".*?"neighbours":\[\{"name":"refund_deposit"/);
});

test('adds to the end of a file, in its line ends, and has then nothing left to do', async () => {
  const own = '\uFEFF# Ours\r\n"Where is my parcel?"   ->   track_parcel';
  const { repo } = await draft({ ...SHOP, 'own.routing': own }, oneEach, '--output', 'own.routing');
  expect(read(repo.path, 'own.routing')).toBe(
    `${own}\r\n\r\n# Drafted by a model. Correct or delete what is wrong.\r\n"I want my money for A-7" -> refund_order  # model-labelled\r\n`,
  );
  expect((await toolshift(repo.path, ['cases', 'draft'])).stdout).toBe('✅ Toolshift: every tool has a case');
});

test('asks once more for a tool that got nothing, then leaves it a line to fill in', async () => {
  const { repo, result, prompts } = await draft(SHOP, (names) =>
    oneEach(names.filter((name) => name !== 'refund_order')),
  );
  expect(prompts.filter((prompt) => prompt.includes('An earlier attempt'))).toHaveLength(1);
  expect(result).toMatchObject({
    exitCode: 0,
    files: [{ cases: 2, blanks: 1 }],
    notices: [{ message: expect.stringContaining('no usable case for `refund_order`') }],
  });
  expect(read(repo.path, 'toolshift.routing')).toMatch(/# "" -> refund_order\n$/);
});

test.each([
  ['writes nothing of use', () => ({ text: 'I would rather not.' }), /no usable case/],
  ['refuses the key', () => ({ status: 401, body: { error: { message: 'Bad key' } } }), /key/],
])('a model that %s leaves the run incomplete', async (_, write, message) => {
  const { repo, result } = await draft(SHOP, write);
  expect(result).toMatchObject({
    exitCode: 2,
    gaps: [{ stage: 'router', message: expect.stringMatching(message) }],
  });
  expect(caseLines(repo.path, 'toolshift.routing')).toEqual([]);
});

test('says that a named model has no key', async () => {
  const repo = repository({
    ...SHOP,
    'toolshift.yml': 'router: anthropic:any\nbase-url: http://127.0.0.1:9\n',
  });
  const result = await toolshiftJson(repo.path, ['cases', 'draft']);
  expect(result).toMatchObject({
    exitCode: 2,
    gaps: [{ message: expect.stringContaining('ANTHROPIC_API_KEY') }],
  });
});

test('gives each package its own file, so that each keeps its `none` cases', async () => {
  const packages = {
    'post/package.json': {},
    'post/tools.json': [TOOLS[0]],
    'till/package.json': {},
    'till/tools.json': [TOOLS[1]],
  };
  const { repo } = await draft(packages, oneEach);
  const { cases } = await toolshiftJson(repo.path, ['test']);
  expect(cases.map(({ file, toolset, expect: names }) => [file, toolset, names])).toEqual([
    ['post/post.routing', 'post', ['track_parcel']],
    ['post/post.routing', 'post', []],
    ['till/till.routing', 'till', ['refund_order']],
    ['till/till.routing', 'till', []],
  ]);
});

test.each([
  ['evals/*.routing', 'evals/own.routing', 'evals/toolshift.routing', 0],
  ['evals', 'evals/own.routing', 'evals/toolshift.routing', 0],
  ['evals/*.txt', 'evals/own.txt', 'toolshift.routing', 1],
])(
  'under `cases: %s` it writes where reviews read, or says that none does',
  async (glob, own, file, notices) => {
    const repo = repository({
      ...SHOP,
      [own]: COVERED['own.routing'],
      'toolshift.yml': `cases: ["${glob}"]\n`,
    });
    const result = await toolshiftJson(repo.path, ['cases', 'draft']);
    expect(result.files).toEqual([{ file, created: true, cases: 0, blanks: 1 }]);
    expect(result.notices).toHaveLength(notices);
  },
);

test.each([
  ['an output that holds something else', { 'notes.txt': 'Buy milk\n' }, ['--output', 'notes.txt']],
  ['an output in another format', {}, ['--output', 'tools.json']],
  ['a case file that cannot be read', { 'own.routing': 'no arrow here\n' }, []],
])('%s stops it before any call', async (_, files, flags) => {
  const { repo, result, prompts } = await draft({ ...SHOP, ...files }, oneEach, ...flags);
  expect([result.exitCode, prompts, repo.git('status', '--short')]).toEqual([2, [], '']);
});

test('whatever a model writes, a kept draft is one case, for the tool that was asked for', async () => {
  const piece = fc.oneof(
    fc.constantFrom('"', '\\', '->', '→', '#', '{', '}', '\n', '\u2028', ' none', '|', '“'),
    fc.string({ unit: 'grapheme' }),
  );
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));
  let kept = 0;
  await fc.assert(
    fc.asyncProperty(text, text, async (message, near) => {
      const screen = screenFor({
        name: 'default',
        tools: [tool('get_it', 'Gets.'), tool(near, '')],
        cases: [],
      } as never);
      screen.take(jsonLines({ message, tool: 'get_it', near }), ['get_it']);
      const lines = screen.lines.get('get_it') ?? [];
      kept += lines.length;
      const { cases } = await parseCases('a.routing', lines.join('\n'));
      expect(cases.map((one) => [one.message, one.expect])).toEqual(
        lines.map(() => [message.replace(/\s+/g, ' ').trim(), ['get_it']]),
      );
      expect(lines.length + screen.dropped.length).toBe(1);
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(kept).toBeGreaterThan(100);
});
