import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Tool } from '../../../../src/model/tool.ts';
import { lexicalRouter } from '../../../../src/route/routers/offline/lexical.ts';
import { tool } from '../../../support/tools.ts';

const track = tool('track_shipment', 'Get the carrier and tracking events of a shipment.');
const refund = tool('issue_refund', 'Give a customer their money back.', {
  reason: { enum: ['damaged', 'late'] },
});
const invoice = tool('getInvoicePdf', 'Download a billing document.');
const SHOP = [track, refund, invoice];

async function pick(message: string, tools: Tool[] = SHOP, corpus: Tool[] = tools) {
  const picker = await lexicalRouter.prepare(corpus);
  return picker.pick({ system: '', messages: [{ role: 'user', content: message }], tools }, 0);
}

async function picked(...args: Parameters<typeof pick>) {
  return (await pick(...args)).calls[0]?.name ?? null;
}

test.each([
  ['Which carriers are you tracking?', 'track_shipment'],
  ['I need my invoices', 'getInvoicePdf'],
  ['The vase is damaged', 'issue_refund'],
  ['Are you open on Sundays?', null],
  ['Is it for you, or for them?', null],
  ['', null],
])('%j goes to %s', async (message, name) => {
  expect(await picked(message)).toBe(name);
});

test('a toolset of one can still be picked from, and an empty one cannot', async () => {
  expect(await picked('Track it', [track])).toBe('track_shipment');
  expect(await pick('Track it', [])).toEqual({ calls: [], ranking: [], rivals: [] });
});

test.each([
  ['查询城市的天气预报', '发送电子邮件', '明天北京天气怎么样'],
  ['都市の天気予報を調べる', 'メールを送信する', '明日の天気は？'],
  ['도시의 날씨를 조회합니다', '이메일을 보냅니다', '내일 날씨가 어때요'],
  ['Показывает прогноз погоды', 'Отправляет письмо', 'Какая завтра погода?'],
  ['ดูพยากรณ์อากาศ', 'ส่งอีเมล', 'พรุ่งนี้อากาศเป็นอย่างไร'],
  ['मौसम का पूर्वानुमान', 'ईमेल भेजें', 'कल मौसम कैसा रहेगा'],
])('reads the script of %s', async (weather, mail, message) => {
  expect(await picked(message, [tool('a', mail), tool('b', weather)])).toBe('b');
});

describe('a description that turns requests away', () => {
  const finder = (more: string) =>
    tool('find_order', `Find an order, and the warehouse that packs it. ${more}`);
  const WAREHOUSE = 'Has it left the warehouse?';

  test.each([
    'For warehouse questions, use `track_shipment`.',
    'Use track_shipment instead when asked about the warehouse or the carrier.',
    'Not for the warehouse; use `track_shipment` for that.',
  ])('hands them over: %s', async (sentence) => {
    expect(await picked(WAREHOUSE, [...SHOP, finder('')])).toBe('find_order');
    expect(await picked(WAREHOUSE, [...SHOP, finder(sentence)])).toBe('track_shipment');
    expect(await picked('Find order 7', [...SHOP, finder(sentence)])).toBe('find_order');
  });

  test('does not draw what it says that it is not for', async () => {
    expect(await picked('Cancel it', [...SHOP, finder('Also for cancelling.')])).toBe('find_order');
    expect(await picked('Cancel it', [...SHOP, finder('Not for cancelling.')])).toBe(null);
  });

  test('sends nothing to a tool that is not on offer', async () => {
    const pointing = finder('For warehouse questions, use `track_shipment`.');
    const { ranking = [] } = await pick(WAREHOUSE, [refund, pointing], [...SHOP, pointing]);
    expect(ranking.map((each) => each.tool).toSorted()).toEqual(['find_order', 'issue_refund']);
  });
});

test('scores a candidate that was not in the corpus', async () => {
  const candidate = tool('issue_refund', 'Reimburse a customer.');
  expect(await picked('Reimburse me', SHOP)).toBe(null);
  expect(await picked('Reimburse me', [track, candidate], SHOP)).toBe('issue_refund');
});

test('a tie goes by name, and the loser is a rival', async () => {
  const twins = [tool('south', 'Forecast rain.'), tool('north', 'Forecast rain.'), track];
  expect(await pick('Will it rain?', twins)).toMatchObject({ calls: [{ name: 'north' }], rivals: ['south'] });
  expect((await pick('Track my shipment', twins)).rivals).toEqual([]);
});

describe('for any tools', () => {
  const word = fc.constantFrom('order', 'refund', 'list', 'user', 'send', 'constructor', '__proto__', '天気');
  const text = fc.array(word, { maxLength: 6 }).map((each) => each.join(' '));
  const tools = fc
    .array(text, { minLength: 2, maxLength: 8 })
    .map((texts) => texts.map((each, at) => tool(`t${at}`, each)));
  const options = { seed: 7, numRuns: 100 };

  test('their order does not matter', () =>
    fc.assert(
      fc.asyncProperty(tools, text, async (all, message) => {
        expect(await pick(message, all.toReversed())).toEqual(await pick(message, all));
      }),
      options,
    ));

  test("an unchanged tool's score is the same on both sides", () =>
    fc.assert(
      fc.asyncProperty(tools, text, async (head, message) => {
        const base = head.slice(1);
        const corpus = [...base, ...head];
        const [before, after] = [await pick(message, base, corpus), await pick(message, head, corpus)];
        expect(after.ranking?.filter((each) => each.tool !== 't0')).toEqual(before.ranking);
      }),
      options,
    ));
});
