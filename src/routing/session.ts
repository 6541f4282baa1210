import { isRemote } from '../providers/types.ts';
import { eachCase, type Context } from './batch.ts';
import { compareCase, comparisonOf, type Comparison } from './compare.ts';
import { levelFor } from './confirm.ts';
import { translator, type Pair } from './pairs.ts';
import { createStage } from './stage.ts';
import type { CaseResult, Session } from './types.ts';

/** More work for a router that has run. `settle` brings the run's calls and cost up to date after each piece. */
export function sessionOf({ head, renamed }: Comparison, context: Context, settle: () => void): Session {
  const { router } = head.seat;
  const toHead = translator(head.toolset, renamed);
  const ask = isRemote(router) ? router.ask : undefined;
  return {
    router: router.name,
    trial: async (toolset, cases) => {
      const comparison = comparisonOf(head, createStage({ ...head, toolset }), new Map());
      const pairs = cases.map(toHead).map((one): Pair => ({ base: one, head: one, state: 'kept' }));
      const results: CaseResult[] = [];
      await eachCase([...pairs.entries()], router, context, async ([index, pair]) => {
        results[index] = await compareCase(pair, comparison, levelFor(pairs.length));
      }).finally(settle);
      return results;
    },
    ...(ask && { ask: (prompt) => ask(prompt).finally(settle) }),
  };
}
