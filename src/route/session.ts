import type { Case } from '../model/case.ts';
import type { CaseResult, RoutingRun } from '../model/routing.ts';
import type { Toolset } from '../model/tool.ts';
import { eachCase, type Context } from './batch.ts';
import { compareCase, comparisonOf, type Comparison } from './compare.ts';
import { levelFor } from './confirm.ts';
import { translator, type CasePair } from './pairs.ts';
import { isRemote } from './routers/types.ts';
import { createStage } from './stage.ts';

/** More work for a router that has run. It keeps the run's calls and cost up to date. */
export function sessionOf(comparison: Comparison, run: RoutingRun, context: Context): Session {
  const { head, renamed } = comparison;
  const { router } = head.seat;
  const settle = (): void => void Object.assign(run, spending(comparison));
  // A rerun, and the job that follows the shards, are promised to be free.
  const replayed = run.calls === 0 && run.cases.some(({ outcome }) => outcome !== 'skipped');
  if (replayed && isRemote(router)) router.stopCalling();
  const toHead = translator(head.toolset, renamed);
  const ask = isRemote(router) ? router.ask : undefined;
  return {
    router: router.name,
    trial: async (toolset, cases) => {
      const trial = comparisonOf(head, createStage({ ...head, toolset }), new Map());
      const pairs = cases.map(toHead).map((one): CasePair => ({ base: one, head: one, state: 'kept' }));
      const results: CaseResult[] = [];
      await eachCase([...pairs.entries()], router, context, async ([index, pair]) => {
        results[index] = await compareCase(pair, trial, levelFor(pairs.length));
      }).finally(settle);
      return results;
    },
    ...(ask && { ask: (prompt) => ask(prompt).finally(settle) }),
  };
}

export function spending({ base, head }: Comparison): Pick<RoutingRun, 'calls' | 'cost'> {
  const spent = [...new Set([base.seat.router, head.seat.router])]
    .filter(isRemote)
    .map((router) => router.spent());
  if (spent.length === 0) return { calls: 0 };
  return spent.reduce((sum, { calls, cost }) => ({
    calls: sum.calls + calls,
    cost: sum.cost === null || cost === null ? null : sum.cost + cost,
  }));
}

/** Runs cases on a toolset that might be, and compares each with the head. It finds causes and tests fixes. */
export type Trial = (candidate: Toolset, cases: readonly Case[]) => Promise<CaseResult[]>;

/** A router that is ready for more work after the review's own cases. */
export interface Session {
  router: string;
  trial: Trial;
  /** Free text from the model. Absent for the offline routers. */
  ask?: (prompt: string) => Promise<string>;
}
