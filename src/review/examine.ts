import type { Evidence } from '../model/evidence.ts';
import type { Finding } from '../model/finding.ts';
import { remarked, type Remarked } from '../model/remarks.ts';
import { ALL_CASES } from '../route/choose/share.ts';
import { runBothSides } from '../route/run-both-sides.ts';
import { withTestedFixes } from './fixes/index.ts';
import {
  gather,
  providerCounters,
  type ModelSteps,
  type ReviewContext,
  type ToolsetChange,
} from './gather.ts';
import { judge } from './judge.ts';

export interface Examined {
  evidence: Evidence;
  findings: Finding[];
}

/** What is done with each toolset that a change may have affected. */
export type Examine = (change: ToolsetChange, context: ReviewContext) => Promise<Remarked<Examined>>;

const EVERY_CALL: ModelSteps = { route: runBothSides(ALL_CASES), counters: providerCounters };

export function gatherAndJudge(steps: ModelSteps = EVERY_CALL): Examine {
  return async (change, context) => {
    const gathered = await gather(change, steps, context);
    const { evidence } = gathered.value;
    return remarked({ evidence, findings: judge(evidence) }, gathered);
  };
}

export const gatherJudgeAndFix: Examine = async (change, context) => {
  const gathered = await gather(change, EVERY_CALL, context);
  const { evidence, trials } = gathered.value;
  const fixed = await withTestedFixes(
    { evidence, findings: judge(evidence) },
    trials,
    change.sides.source,
    context,
  );
  return remarked(fixed.value, gathered, fixed);
};
