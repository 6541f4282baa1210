import { describe, expect, test } from '@jest/globals';
import { CASES, changesIn, DESK, faults, INVOICE, reviewOf, RIVAL, TOOLS } from '../support/desk.ts';
import { reviewInMemory } from '../support/in-memory.ts';

const FORM = { type: 'object', properties: { region: { type: 'string' } } };
const config = (text: string) => ({ 'toolshift.yml': `router: lexical\n${text}\n` });
const unreadIn = ({ findings }) =>
  findings.filter(({ rule }) => rule === 'unread-change').map(({ file }) => file);

describe.each([
  [
    'web routes',
    'web/blog.routing.yml',
    "blog.post:\n  path: '/blog/{id}'\n  requirements:\n    _access: 'TRUE'\n",
  ],
  ['a web route named as a tool is', 'web/a.routing.yml', 'get_invoice:\n  path: /invoice\n'],
  ['web routes that do not parse', 'web/a.routing.yml', 'a:\n  path: /a\na:\n  path: /b\n'],
  ['paths by role', 'app.routing.json', { admin: ['/admin'], guest: ['/'] }],
  ['a list of pages', 'app.routing.json', [{ path: '/', component: 'Home' }]],
  ['network routes', 'eth0.routing', '10.0.0.0/8 -> eth0\ndefault via 10.0.0.1\n'],
  ['a table of banks', 'aba.routing.csv', 'bank,number\nFirst,0123\n'],
  ['a document that names a tool', 'mail.routing.md', '# Mail\n\nReceipts come from `get_invoice`.\n'],
  [
    'a document with a table of tools',
    'api.routing.md',
    '| tool | host |\n|---|---|\n| get_invoice | billing |\n',
  ],
  ['a template of cases', 'new.routing', '"{{ask}}" -> {{tool}}\n'],
  ['broken cases that a test reads', 'test/fixtures/bad.routing', '"Hello" get_invoice\n'],
  [
    'a scaffold with a form',
    'catalog/x.yaml',
    'name: make-app\ndescription: Makes one\nparameters: { type: object }\n',
  ],
  [
    'a pipeline with a form',
    'ci/x.json',
    { name: 'release', description: 'Ships', parameters: FORM, steps: [] },
  ],
  [
    'a manifest with the path of a schema',
    'actor.json',
    { name: 'crawl', description: 'Crawls', inputSchema: './in.json' },
  ],
  ['a stream with its columns', 'stream.json', { Name: 'clicks', InputSchema: { RecordColumns: [] } }],
  [
    'a list of programs',
    'site/tools.json',
    ['eslint', 'docker', 'docker'].map((name) => ({ name, description: 'We use it.' })),
  ],
  ['a template of a tool', 'new-tool.json', { name: '{{name}}', description: '{{text}}', inputSchema: FORM }],
  ['settings that do not parse', 'ui.json', "{ inputSchema: 'login' }"],
  ['a broken tool that a test reads', 'src/__fixture__/a.json', JSON.stringify(RIVAL).slice(0, -9)],
])('%s', (_what, file, content) => {
  test('may be added, and may stay', async () => {
    for (const files of [DESK, { ...DESK, [file]: content }]) {
      const review = await reviewInMemory(files, { [file]: content, 'README.md': 'Hi' });
      expect([review.verdict, review.subject, review.toolsets[0].cases]).toEqual(['pass', 'nothing', 4]);
    }
  });
});

describe('a file with some signs of a tool, which cannot be read,', () => {
  test.each([
    ['half a tool', 'a.json', '{ "tools": [{ "name": "ping", "inputSchema": '],
    [
      'a template',
      'a.yaml',
      'tools:\n{{- range .Values.shops }}\n  - name: ping\n    description: Pings\n    inputSchema: {}\n',
    ],
  ])('is announced when it is added or edited, and not when it stays: %s', async (_what, file, text) => {
    const has = { ...DESK, [file]: text };
    const reviews = [
      await reviewInMemory(DESK, has),
      await reviewInMemory(has, { [file]: `${text} ` }),
      await reviewInMemory(has, { 'README.md': 'Hi' }),
    ];
    expect(reviews.map((review) => [review.verdict, unreadIn(review)])).toEqual([
      ['pass', [file]],
      ['pass', [file]],
      ['pass', []],
    ]);
  });

  test('is announced in another encoding, under any name', async () => {
    const text = JSON.stringify({ ...RIVAL, title: 'café' });
    const review = await reviewOf(DESK, {
      'a.json': Buffer.from(text, 'latin1'),
      'b.json': Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'kitchen-tools.json': Buffer.from('[{ "label": "Râpe" }]', 'latin1'),
    });
    expect([review.exitCode, unreadIn(review)]).toEqual([0, ['a.json', 'b.json']]);
  });
});

describe.each([
  ['a tool file', 'old/a.json', JSON.stringify({ ...INVOICE, name: 'old_invoice' }).slice(0, -1)],
  [
    'a tool with a misspelt key',
    'old/a.json',
    '[{ "name": "ping", "descripton": "Pings.", "inputSchema": { "type": "object" } }]',
  ],
  ['source code', 'old/a.ts', "server.registerTool('ping', { description: 'Pings.' }, run;"],
  ['a case file', 'old/a.routing', '"Hello" get_invoice\n'],
])('%s that is broken on both sides', (_what, file, text) => {
  const files = { ...DESK, [file]: text };

  test('stops nothing, even if it is moved, and is named', async () => {
    const moved = { [file]: null, [file.replace('old', 'older')]: text };
    for (const changed of [{ 'README.md': 'Hi' }, moved]) {
      const review = await reviewInMemory(files, changed);
      expect([review.verdict, review.subject]).toEqual(['pass', 'nothing']);
      expect(review.notices).toMatchObject([{ message: expect.stringMatching(/old(er)?\/a\./) }]);
    }
  });

  test('costs a regression neither its error nor its fix', async () => {
    const review = await reviewInMemory(files, { 'tools.json': [...TOOLS, RIVAL] }, { fixes: true });
    expect(faults(review)).toEqual(['error routing-regression track_shipment']);
    expect(review.findings[0].fix).toBeDefined();
  });
});

describe('a broken file', () => {
  const BROKEN = JSON.stringify(RIVAL).slice(0, -1);

  test('is announced when it is edited and stays broken', async () => {
    const review = await reviewInMemory(
      { ...DESK, 'a.json': BROKEN },
      { 'a.json': BROKEN.replace('Find', 'Get') },
    );
    expect([review.verdict, unreadIn(review)]).toEqual(['pass', ['a.json']]);
  });

  test.each([
    [
      'the config names its tools',
      { ...DESK, ...config('tools: [tools.json, a.json]'), 'a.json': BROKEN },
      'a.json',
    ],
    [
      'the config names its cases',
      { ...DESK, ...config('cases: desk.routing'), 'desk.routing': `${CASES}oops` },
      'desk.routing',
    ],
    ['no other file has tools', { ...DESK, 'tools.json': BROKEN }, 'tools.json'],
  ])('is still an error on both sides when %s', async (_when, files, file) => {
    expect((await reviewInMemory(files, { 'README.md': 'Hi' })).gaps).toMatchObject([{ file }]);
  });

  test.each([
    ['a.routing', 'Where is my parcel track_shipment'],
    ['a.routing.yml', '- mesage: Hi\n  expect: none\n'],
    ['a.routing.csv', 'Where is my parcel?,track_shipment\n'],
    ['a.routing.md', '| Prompt | Tol |\n|---|---|\n| Where is it? | track_shipment |\n'],
  ])('is an error when it is added as %s, and shows signs of cases', async (file, text) => {
    expect((await reviewInMemory(DESK, { [file]: text })).gaps).toMatchObject([{ file }]);
  });
});

test.each([
  ['x.json', { name: 'find-order', description: RIVAL.description, parameters: FORM }],
  ['x.json', [{ Name: 'find-order', Description: RIVAL.description, Parameters: FORM }]],
  ['x.yaml', "- { type: 'function', name: find-order, description: Finds an order. }"],
  ['x.yaml', 'name: find-order\ninput-schema: { type: object }'],
  ['find-order.yaml', 'name: find-order\ndescription: Finds one\nparameters: { type: object }'],
  ['x.yaml', 'name: find-order\nparametersJsonSchema:\n  "type": object'],
  ['more-tools.json', [{ name: 'find-order', description: RIVAL.description }]],
])('a tool is found in %s: %j', async (file, content) => {
  expect(changesIn(await reviewInMemory(DESK, { [file]: content }))).toEqual(['added find-order']);
});
