// How far `countTokens` is from recorded bills. Usage: npx tsx bench/tokens.ts DATA_FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens, type TokenRequest } from '../src/apps/library/count-tokens.ts';
import { canonical } from '../src/model/text/hash.ts';

interface Bill extends TokenRequest {
  billedInputTokens: number;
}

const MAKERS = ['openai', 'anthropic', 'gemini'];
const LEAST_DIFFERENCE = 20;

const folder = process.argv[2];
if (!folder) throw new Error('Usage: npx tsx bench/tokens.ts DATA_FOLDER');

function read(file: string): Bill[] {
  const lines = readFileSync(join(folder ?? '', 'tokens', file), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as Bill);
}

function report(title: string, errors: number[]): void {
  const sorted = errors.map(Math.abs).toSorted((a, b) => a - b);
  const at = (share: number): string =>
    `${(100 * (sorted[Math.floor(share * sorted.length)] ?? NaN)).toFixed(1)}%`;
  console.log(
    `${title.padEnd(52)} n ${String(errors.length).padStart(4)}  median ${at(0.5)}  p90 ${at(0.9)}`,
  );
}

function requestErrors(
  bills: Bill[],
  request: (bill: Bill) => TokenRequest = (bill) => bill,
): Promise<number[]> {
  return Promise.all(
    bills.map(async (bill) => (await countTokens(request(bill))) / bill.billedInputTokens - 1),
  );
}

/**
 * Pairs of different toolsets sent to one model in the same way. The bills also differ by their messages,
 * whose count is taken off, so only short ones are used: their own error would be put down to the tools.
 */
async function differenceErrors(bills: Bill[]): Promise<number[]> {
  const groups = new Map<string, Map<string, { billed: number; counted: number }>>();
  for (const bill of bills) {
    const messages = await countTokens({ ...bill, tools: [] });
    if (messages > 300) continue;
    const choice = typeof bill.toolChoice === 'string' ? bill.toolChoice : 'named';
    const key = canonical([bill.provider, bill.model, choice, bill.options]);
    const share = {
      billed: bill.billedInputTokens - messages,
      counted: (await countTokens(bill)) - messages,
    };
    groups.set(key, (groups.get(key) ?? new Map()).set(canonical(bill.tools), share));
  }
  return [...groups.values()].flatMap((group) =>
    [...group.values()].flatMap((a, index, shares) =>
      shares
        .slice(index + 1)
        .filter((b) => Math.abs(a.billed - b.billed) >= LEAST_DIFFERENCE)
        .map((b) => (a.counted - b.counted) / (a.billed - b.billed) - 1),
    ),
  );
}

const [withTools, plain] = [read('billed.jsonl'), read('billed-plain.jsonl')];
for (const maker of MAKERS) {
  const own = (bill: Bill): boolean => bill.provider.startsWith(maker);
  const bills = withTools.filter(own);
  report(`${maker}: request with tools`, await requestErrors(bills));
  report(
    `${maker}: the same, not told toolChoice or options`,
    await requestErrors(bills, (bill) => ({ ...bill, toolChoice: null, options: null })),
  );
  report(`${maker}: request without tools`, await requestErrors(plain.filter(own)));
  report(`${maker}: difference between two toolsets`, await differenceErrors(bills));
}
