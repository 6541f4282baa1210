import type { Case } from '../../model/case.ts';
import type { ToolsetSide } from '../../model/evidence.ts';
import { allowedTools } from '../../model/offered.ts';
import type { Overlap } from '../../model/overlap.ts';
import type { Picker } from '../../model/pick.ts';
import type { RoutingRun } from '../../model/routing.ts';

/** What each kind of evidence adds to a pair's score. A taken case alone gets a pair flagged. */
const WEIGHT = { nearlyTaken: 0.2, taken: 0.42, confused: 0.55 };
/** When the expected tool ranks lower than this, the router has missed the point, and the case says nothing. */
const CONTENDERS = 3;
const NEARLY = 0.85;

/** The strongest sign, in any case, that one tool of a pair draws the other's requests. */
export interface Rivalry {
  tools: [string, string];
  weight: number;
  nearCase: Overlap['nearCase'];
}

export function sortedPair(a: string, b: string): [string, string] {
  return a < b ? [a, b] : [b, a];
}

export function pairKey(a: string, b: string): string {
  return sortedPair(a, b).join('\0');
}

export interface Contest {
  side: ToolsetSide;
  /** The head's, on both sides, so that a new case does not make a pair look closer. */
  cases: readonly Case[];
  /** The head's name for one of the side's tools. */
  nameOf: (tool: string) => string;
  /** Which of a real model's picks are this side's. */
  picks: 'base' | 'head';
}

/** By `pairKey` of the head's names. */
export async function rivalries(
  { side, cases, nameOf, picks }: Contest,
  ranker: Picker,
  runs: readonly RoutingRun[],
): Promise<Map<string, Rivalry>> {
  const found = new Map<string, Rivalry>();
  const note = (
    expect: string,
    rival: string,
    weight: number,
    shown?: { message: string; taken: boolean },
  ): void => {
    const key = pairKey(expect, rival);
    if (weight <= (found.get(key)?.weight ?? 0)) return;
    found.set(key, { tools: sortedPair(expect, rival), weight, nearCase: shown && { ...shown, expect } });
  };

  const allowed = allowedTools(side.tools, side.settings);
  for (const one of side.tools.length > 0 ? cases : []) {
    if (one.expect.length === 0) continue;
    const { message } = one;
    const messages = [{ role: 'user' as const, content: message }];
    const { calls, ranking = [] } = await ranker.pick({ system: '', messages, tools: allowed(one) }, 0);
    const leaders = ranking.slice(0, CONTENDERS).map(({ tool, score }) => ({ tool: nameOf(tool), score }));
    const own = leaders.find(({ tool }) => one.expect.includes(tool));
    if (calls.length === 0 || !own || own.score <= 0) continue;
    for (const [place, rival] of leaders.entries()) {
      if (one.expect.includes(rival.tool)) continue;
      const share = Math.max(0, Math.min(own.score, rival.score)) / leaders[0]!.score;
      const taken = place === 0;
      const weight = taken ? WEIGHT.taken : WEIGHT.nearlyTaken * share ** 4;
      note(own.tool, rival.tool, weight, taken || share >= NEARLY ? { message, taken } : undefined);
    }
  }

  for (const result of runs.filter(({ offline }) => !offline).flatMap((run) => run.cases)) {
    const { message, expect, outcome, [picks]: picked } = result;
    const [expected] = expect;
    if (!picked || expected === undefined || outcome === 'flaky' || expect.includes(nameOf(picked))) continue;
    note(expected, nameOf(picked), WEIGHT.confused, { message, taken: true });
  }
  return found;
}
