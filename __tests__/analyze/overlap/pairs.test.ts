import { expect, test } from '@jest/globals';
import { familiesOf } from '../../../src/analyze/overlap/families.ts';
import { findOverlaps } from '../../../src/analyze/overlap/pairs.ts';
import type { Case } from '../../../src/model/case.ts';
import type { ToolsetSide } from '../../../src/model/evidence.ts';
import type { Overlap } from '../../../src/model/overlap.ts';
import type { RoutingRun } from '../../../src/model/routing.ts';
import type { Tool } from '../../../src/model/tool.ts';
import { lexicalRouter } from '../../../src/route/routers/offline/lexical.ts';
import { toolshiftJson } from '../../support/cli.ts';
import { folder } from '../../support/repository.ts';
import { definition, tool } from '../../support/tools.ts';

const list = tool('list_tickets', 'List the support tickets of a customer, newest first.');
const search = tool('search_tickets', 'Search the support tickets of a customer by keyword.');
const weather = tool('get_weather', 'Get the forecast for a city.');
const mail = tool('send_mail', 'Send a message to an address.');
const BASE = [list, weather, mail];

interface More {
  cases?: Record<string, string>;
  renamed?: [string, string][];
  runs?: unknown[];
}

async function overlaps(base: Tool[], head: Tool[], { cases = {}, renamed = [], runs = [] }: More = {}) {
  const side = (tools: Tool[]) =>
    ({
      tools,
      cases: Object.entries(cases).map(([message, name]) => ({ message, expect: [name] }) as Case),
      settings: { profiles: {}, lookups: {}, context: {} },
    }) as ToolsetSide;
  const ranker = await lexicalRouter.prepare([...base, ...head]);
  return findOverlaps({
    base: side(base),
    head: side(head),
    renamed: new Map(renamed),
    ranker,
    runs: runs as RoutingRun[],
  });
}

const states = (found: Overlap[]) => found.map(({ tools, state }) => `${tools.join(' ')} ${state}`);
const saying = (one: Tool, more: string) => ({ ...one, description: `${one.description} ${more}` });

test('an added sibling is new, with the reasons and a sentence for each tool', async () => {
  expect(await overlaps(BASE, [...BASE, search])).toEqual([
    {
      tools: ['list_tickets', 'search_tickets'],
      base: null,
      head: expect.any(Number),
      flagged: true,
      state: 'new',
      guided: false,
      phrases: ['support tickets of a customer'],
      sentences: [
        {
          tool: 'list_tickets',
          sentence: 'To search the support tickets of a customer by keyword, use `search_tickets` instead.',
        },
        {
          tool: 'search_tickets',
          sentence: 'To list the support tickets of a customer, newest first, use `list_tickets` instead.',
        },
      ],
    },
  ]);
});

test('an unrelated tool, or another action on the same thing, is no overlap', async () => {
  const added = [
    tool('convert_currency', 'Convert an amount.'),
    tool('delete_ticket', 'Delete a support ticket for good.'),
  ];
  expect(await overlaps(BASE, [...BASE, ...added])).toEqual([]);
});

test('an edit makes a pair worse, and undoing it or removing a tool resolves it', async () => {
  const drifted = [list, weather, tool('send_mail', 'Send the forecast for a city.'), search];
  const [plain, copied] = [
    [...BASE, search],
    [...BASE, { ...search, description: list.description }],
  ];
  expect(states(await overlaps(plain, copied))).toEqual(['list_tickets search_tickets worse']);
  expect(states(await overlaps(plain, drifted))).toContain('list_tickets search_tickets same');
  expect(await overlaps(plain, BASE)).toMatchObject([{ state: 'resolved', head: null, flagged: false }]);
});

test('a renamed tool keeps its pairs', async () => {
  const head = [...BASE, { ...search, name: 'find_tickets' }];
  const found = await overlaps([...BASE, search], head, { renamed: [['search_tickets', 'find_tickets']] });
  expect(states(found)).toEqual(['find_tickets list_tickets same']);
});

test('the suggested sentences make a pair guided, and no closer', async () => {
  const [pair] = await overlaps(BASE, [...BASE, search]);
  const [toList, toSearch] = pair!.sentences.map(({ sentence }) => sentence);
  const half = [saying(list, toList!), weather, mail, search];
  expect(await overlaps([...BASE, search], half)).toMatchObject([
    { state: 'same', guided: false, sentences: [{ tool: 'search_tickets' }] },
  ]);
  expect(await overlaps([...BASE, search], half.with(3, saying(search, toSearch!)))).toMatchObject([
    { state: 'same', guided: true, sentences: [], head: pair!.head },
  ]);
});

test("a deprecated tool's successor is told to say so", async () => {
  const head = [saying(list, 'Deprecated: use `search_tickets` instead.'), weather, mail, search];
  expect(await overlaps(BASE, head)).toMatchObject([
    {
      sentences: [
        { tool: 'search_tickets', sentence: 'Use this instead of `list_tickets`, which is deprecated.' },
      ],
    },
  ]);
});

test('a case that another tool takes flags a pair that its wording would not', async () => {
  const head = [...BASE, tool('pack_bag', 'Say whether an umbrella or a coat is needed in a city.')];
  const message = 'Forecast: umbrella or coat needed?';
  expect(await overlaps(BASE, head)).toEqual([]);
  expect(await overlaps(BASE, head, { cases: { [message]: 'get_weather' } })).toMatchObject([
    {
      tools: ['get_weather', 'pack_bag'],
      state: 'new',
      nearCase: { message, expect: 'get_weather', taken: true },
    },
  ]);
});

test("a real model's mistake flags a pair, unless it is flaky", async () => {
  const head = [list, weather, saying(mail, 'Anything goes.')];
  const result = { message: 'Any news?', expect: ['list_tickets'], base: 'list_tickets', head: 'send_mail' };
  const runs = (outcome: string) => ({ runs: [{ offline: false, cases: [{ ...result, outcome }] }] });
  expect(states(await overlaps(BASE, head, runs('regressed')))).toEqual(['list_tickets send_mail worse']);
  expect(await overlaps(BASE, head, runs('flaky'))).toEqual([]);
});

test('with an empty base every pair is ranked, whatever the order of the tools', async () => {
  const found = await overlaps([], [...BASE, search]);
  expect(found.map(({ flagged }) => flagged)).toEqual([true, false, false, false, false, false]);
  expect(await overlaps([], [...BASE, search].toReversed())).toEqual(found);
});

test('a family is tools that overlap one another, not a chain', () => {
  const pairs = ['a b', 'c d', 'a e', 'b c', 'x y'].map((pair) => ({
    tools: pair.split(' '),
    flagged: pair !== 'x y',
  }));
  expect(familiesOf(pairs as Overlap[])).toEqual([
    ['a', 'b', 'e'],
    ['c', 'd'],
  ]);
});

test('lint ranks pairs, and gets through descriptions that are not prose', async () => {
  const odd = [
    '( '.repeat(50_000),
    ' \n'.repeat(50_000),
    'y'.repeat(100_000),
    'Use list_tickets for x. '.repeat(5_000),
  ];
  const tools = [list, search].map(({ name, description }) => definition(name, description));
  const cwd = folder({ 'tools.json': [...tools, ...odd.map((text, at) => definition(`odd${at}`, text))] });
  const result = await toolshiftJson(cwd, ['lint']);
  expect(result.overlaps).toHaveLength(15);
  expect(result.overlaps[0]).toMatchObject({ tools: ['list_tickets', 'search_tickets'], flagged: true });
});
