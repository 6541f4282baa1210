import { describe, expect, test } from '@jest/globals';
import { toolshift } from '../support/cli.ts';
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
import { folder, repository } from '../support/repository.ts';

const TEXT = JSON.stringify({ tools: TOOLS }, null, 2);
const ALIAS_BOMB = Array.from({ length: 12 }, (_, level) =>
  level === 0
    ? 'a0: &a0 [x, x]'
    : `a${level}: &a${level} [${Array(9)
        .fill(`*a${level - 1}`)
        .join(', ')}]`,
).join('\n');

describe('is never a pass, nor all tools removed', () => {
  test.each([
    [
      'a missing comma',
      { 'tools.json': TEXT.replace('"track_shipment",', '"track_shipment"') },
      /^tools\.json:5: This is not valid JSON \(comma expected\)/,
    ],
    ['a cut-off file', { 'tools.json': TEXT.slice(0, 20) }, /^tools\.json:3: .* ends too soon/],
    [
      'a merge conflict',
      { 'tools.json': `<<<<<<< ours\n${TEXT}` },
      /^tools\.json:1: .* Resolve the merge conflict/,
    ],
    [
      'a number that JSON lacks',
      { 'tools.json': '[{ "maximum": Infinity }]' },
      /JSON has no `NaN` or `Infinity`/,
    ],
    ['an emptied file', { 'tools.json': '' }, /^tools\.json:1: This tool file is empty/],
    [
      'a file with no tools left',
      { 'tools.json': { tools: [] } },
      /^No tool is left in `tools\.json`, which held 3/,
    ],
    [
      'UTF-16',
      { 'tools.json': Buffer.from(`\uFEFF${TEXT}`, 'utf16le') },
      /^tools\.json: The file is not UTF-8 text/,
    ],
    [
      'a new broken file',
      { 'order.json': JSON.stringify(RIVAL).slice(0, -1) },
      /^order\.json:1: This is not valid JSON/,
    ],
    [
      'a tool with no name',
      { 'tools.json': [TRACK, { ...REFUND, name: undefined }] },
      /^tools\.json:\d+: This tool has no name/,
    ],
    [
      'a mistyped key',
      { 'tools.json': TEXT.replace('"description": "Get the c', '"descripton": "Get the c') },
      /^tools\.json:5: .* Did you mean `description`/,
    ],
    ['deep nesting', { 'tools.json': '['.repeat(50_000) }, /nests more than 100 levels/],
    [
      'a case with no arrow',
      { 'desk.routing': `${CASES}"Hello" greet\n` },
      /^desk\.routing:5: This line has no `->`/,
    ],
    [
      'an unknown profile',
      { 'a.routing.yml': '- { message: Hi, expect: none, profile: admin }' },
      /^a\.routing\.yml:1: There is no profile `admin`/,
    ],
    ['an alias bomb', { 'a.routing.yml': ALIAS_BOMB }, /^a\.routing\.yml:1: The YAML cannot be expanded/],
    [
      'a mistyped config key',
      { 'toolshift.yml': 'router: lexical\nfail_on: never\n' },
      /^toolshift\.yml:2: .* Did you mean `fail-on`/,
    ],
    [
      'a mistyped path',
      { 'toolshift.yml': 'tools: [tools.json, tool.json]\n' },
      /^toolshift\.yml:1: .* Did you mean `tools\.json`/,
    ],
    [
      'cases that match nothing',
      { 'toolshift.yml': 'cases: "evals/*.routing"\n' },
      /^No file matches the cases/,
    ],
    [
      'a missing system prompt',
      { 'toolshift.yml': 'system: prompt.md\n' },
      /^toolshift\.yml:1: The system prompt `prompt\.md` does not exist/,
    ],
  ])('%s', async (_name, changed, message) => {
    const review = await reviewOf(DESK, changed);
    expect(review).toMatchObject({
      exitCode: 2,
      verdict: 'incomplete',
      gaps: [{ message: expect.stringMatching(message) }],
    });
    expect([changesIn(review), faults(review)]).toEqual([[], []]);
  });

  test('a repository with no tools', async () => {
    const review = await reviewOf({ 'README.md': 'a' }, { 'README.md': 'b' });
    expect(review).toMatchObject({
      exitCode: 2,
      gaps: [{ stage: 'source', message: expect.stringMatching(/^No tools were found/) }],
    });
  });

  test('one broken file among several, damaged beyond recognition', async () => {
    const review = await reviewOf({ 'a.json': TRACK, 'b.json': REFUND }, { 'b.json': '{ "na' });
    expect(review.gaps).toMatchObject([{ file: 'b.json', line: 1 }]);
  });
});

describe('a change that repairs the base', () => {
  test.each([
    ['tools.json', TEXT.slice(0, -5)],
    ['desk.routing', 'no arrow here'],
    ['toolshift.yml', 'routr: lexical'],
  ])('passes when it mends %s', async (file, broken) => {
    const review = await reviewOf({ ...DESK, [file]: broken }, { [file]: DESK[file] });
    expect([review.exitCode, faults(review)]).toEqual([0, []]);
  });

  test('is still judged on the files that were whole', async () => {
    const files = {
      ...DESK,
      'tools.json': [TRACK, REFUND],
      'invoice.json': JSON.stringify(INVOICE).slice(0, -1),
    };
    const review = await reviewOf(files, { 'invoice.json': INVOICE, 'tools.json': [TRACK, REFUND, RIVAL] });
    expect(faults(review)).toEqual(['error routing-regression track_shipment']);
    expect(review.notices).toContainEqual({
      prominent: true,
      uncompared: true,
      message: expect.stringContaining('`invoice.json` is broken on the base'),
    });
  });
});

test('files that only look like ours may be broken', async () => {
  const review = await reviewOf(DESK, {
    'chart/values.yaml': '{{- if .Values.on }}\nparameters:\n  - name: {{ .name }}\n{{- end }}\n',
    'src/__snapshots__/a.test.ts.snap':
      '// Jest Snapshot v1\n\nexports[`a 1`] = `\n{\n  "inputSchema": {},\n}\n`;\n',
    'tsconfig.json': '{ "parameters": ',
  });
  expect(review).toMatchObject({ exitCode: 0, subject: 'nothing' });
});

describe('the command line', () => {
  test.each([
    [['review', '--base', 'nowhere'], 'Git has no commit `nowhere`'],
    [['review', '--fail-on', 'eror'], 'Did you mean `error`?'],
    [['review', '--format', 'jsn'], 'Did you mean `json`?'],
    [['review', '--config', 'gone.yml'], 'gone.yml: There is no such file'],
    [
      ['review', '--router', 'openai:a', '--router', 'gemini:b', '--base-url', 'http://127.0.0.1:1'],
      'more than one remote router',
    ],
    [['compare', 'tools.json', 'gone.json'], 'gone.json: There is no such file'],
    [['reveiw'], 'Did you mean review?'],
    [['explain', 'overlp'], 'Did you mean `overlap`?'],
  ])('%j exits 2 and says why', async (args, message) => {
    const { exitCode, stdout, stderr } = await toolshift(repository(DESK).path, args);
    expect(exitCode).toBe(2);
    expect((stdout + stderr).replaceAll('`', '')).toContain(message.replaceAll('`', ''));
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('review outside a repository points at compare', async () => {
    expect((await toolshift(folder(DESK), ['review'])).stdout).toContain('toolshift compare BASE HEAD');
  });
});
