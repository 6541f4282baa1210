import { describe, expect, test } from '@jest/globals';
import { toolshift, toolshiftJson } from '../support/cli.ts';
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
import { folder, pullRequest } from '../support/repository.ts';

const REGRESSION = ['error routing-regression track_shipment'];
const config = (text: string) => ({ 'toolshift.yml': `router: lexical\n${text}\n` });
const BARE = { 'tools.json': TOOLS, 'desk.routing': CASES };
const PACKAGES = {
  ...config(''),
  'a/package.json': {},
  'b/package.json': {},
  'a/tools.json': [TRACK, INVOICE],
  'b/tools.json': [REFUND],
  'all.routing': CASES,
};

describe('a change is seen', () => {
  test.each([
    [
      'with a new config that names a new prompt',
      BARE,
      { ...config('system: p.md'), 'p.md': 'Be brief.', 'tools.json': [...TOOLS, RIVAL] },
    ],
    [
      'with a new config that names the moved file',
      BARE,
      { ...config('tools: defs.json'), 'tools.json': null, 'defs.json': [...TOOLS, RIVAL] },
    ],
    [
      'in a folder called docs that a glob matches',
      { ...BARE, ...config('tools: [tools.json, "servers/*/t.json"]') },
      { 'servers/docs/t.json': RIVAL },
    ],
    ['in a folder called vendor under tools', DESK, { 'src/tools/vendor/order.json': RIVAL }],
    [
      'in a tool with no schema that a glob matches',
      { ...BARE, ...config('tools: "*.json"') },
      { 'defs.json': [{ ...RIVAL, inputSchema: undefined }] },
    ],
  ])('%s', async (_name, files, changed) => {
    expect(faults(await reviewOf(files, changed))).toEqual(REGRESSION);
  });

  test('when a case only gets easier', async () => {
    const files = {
      ...DESK,
      'desk.routing': '',
      'a.routing.json': [{ message: 'Send me the receipt', expect: 'get_invoice', forbid: ['issue_refund'] }],
    };
    const { path } = pullRequest(files, {
      'a.routing.json': [{ message: 'Send me the receipt', expect: 'get_invoice', blocking: false }],
    });
    expect((await toolshift(path, ['review'])).stdout).toMatch(
      /Send me the receipt +\{"forbid":\["issue_refund"\]\} +\{"blocking":false\}/,
    );
  });
});

describe('the review is incomplete', () => {
  test.each([
    [
      'for a named toolset with no tools',
      { ...DESK, ...config('toolsets: [{ name: a, tools: tools.json }, { name: b, tools: "bb/*.json" }]') },
      {},
      'The toolset `b` has no tools',
    ],
    [
      'for one mistyped case file of two',
      DESK,
      { ...config('cases: [more.routing, dsk.routing]'), 'more.routing': '' },
      'Did you mean `desk.routing`?',
    ],
    [
      'for a moved file that the config still names',
      { ...DESK, ...config('tools: tools.json') },
      { 'tools.json': null, 'defs.json': TOOLS },
      '`tools.json`, which does not exist',
    ],
    [
      'for a mistyped router',
      BARE,
      { 'toolshift.yml': 'router: antropic:x' },
      'toolshift.yml:1: There is no router `antropic`. Did you mean `anthropic`?',
    ],
    [
      'for a misspelt schema key in a lone tool',
      DESK,
      { 'tools/o.json': JSON.stringify(RIVAL).replace('inputSchema', 'inputShema') },
      'Did you mean `inputSchema`?',
    ],
    [
      'for a lone tool with no name',
      DESK,
      { 'tools/o.json': { ...RIVAL, name: undefined } },
      'This tool has no name',
    ],
    [
      'for a new file of broken YAML',
      DESK,
      { 'o.yaml': 'description: Use when: asked\nname: o\ninputSchema: {}' },
      'o.yaml:1: This is not valid YAML',
    ],
    [
      'for broken JSON that mentions a template',
      DESK,
      { 'o.json': '{"name": "o" "description": "As: {{a}}", "inputSchema": {}}' },
      'o.json:1: This is not valid JSON',
    ],
  ])('%s', async (_name, files, changed, message) => {
    expect(await reviewOf(files, changed)).toMatchObject({
      exitCode: 2,
      gaps: [{ message: expect.stringContaining(message) }],
    });
  });

  test('for a base file that compare cannot read', async () => {
    expect(
      (await toolshift(folder({ 'a.json': { a: 1 }, 'b.json': TOOLS }), ['compare', 'a.json', 'b.json']))
        .exitCode,
    ).toBe(2);
  });
});

describe('a harmless change passes', () => {
  const invalid = { ...INVOICE, inputSchema: { type: 'object', required: 'yes' } };
  const schema = {
    definitions: { Tool: { properties: { name: { type: 'string' }, inputSchema: { type: 'object' } } } },
  };
  const agents = (second) => ({ 'agents.json': { agents: { a: { tools: [TRACK] }, b: { tools: second } } } });

  test.each([
    [
      'moving a tool, with its old fault, to another package',
      { ...PACKAGES, 'a/tools.json': [TRACK, invalid] },
      { 'a/tools.json': [TRACK], 'b/tools.json': [REFUND, invalid] },
      ['warning breaking-change get_invoice'],
    ],
    [
      'adding a case beside a `none` case that packages share',
      {
        ...PACKAGES,
        'b/tools.json': [REFUND, INVOICE],
        'a/tools.json': [TRACK],
        'all.routing': CASES.replace(/.*get_invoice\n/, ''),
      },
      { 'all.routing': CASES },
      [],
    ],
    [
      'beside a JSON Schema of tools, and data that is not UTF-8',
      { ...DESK, 'mcp.json': schema, 'tools/cities.json': Buffer.from('"Köln"', 'latin1') },
      { 'README.md': 'Hi' },
      [],
    ],
    [
      'adding the first tools beside an example',
      { 'examples/a/tools.json': TOOLS, 'examples/a/a.routing': CASES },
      { 'src/tools.json': [RIVAL] },
      [],
    ],
    ['repeating a definition in a second list', agents([REFUND]), agents([REFUND, TRACK]), []],
  ])('%s', async (_name, files, changed, expected) => {
    const review = await reviewOf(files, changed);
    expect([review.verdict, faults(review)]).toEqual(['pass', expected]);
  });

  test('narrowing the config to one package', async () => {
    const review = await reviewOf({ ...PACKAGES, 'all.routing': '' }, config('tools: a'));
    expect([review.verdict, changesIn(review)]).toEqual(['pass', ['removed issue_refund']]);
  });
});

test('a name in the config that is nearly a tool is pointed out', async () => {
  const { notices } = await toolshiftJson(folder({ ...DESK, ...config('lookups: { get_invoce: "[]" }') }), [
    'list',
  ]);
  expect(notices).toEqual([
    {
      message: '`lookups` in the config names `get_invoce`, which is not a tool. Did you mean `get_invoice`?',
    },
  ]);
});

test.each(['fixtures', 'fixtures/*.routing'])(
  'compare takes --cases %s from the current folder',
  async (cases) => {
    const cwd = folder({ 'old/t.json': TOOLS, 'new/t.json': [...TOOLS, RIVAL], 'fixtures/a.routing': CASES });
    expect(
      faults(await toolshiftJson(cwd, ['compare', 'old', 'new', '--cases', cases, '--router', 'lexical'])),
    ).toEqual(REGRESSION);
  },
);
