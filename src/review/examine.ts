import type { RunSettings, Trust } from '../config/types.ts';
import type { ToolsetDiff } from '../diff/types.ts';
import { createRunner } from '../routing/runner.ts';
import type { Evidence } from './evidence.ts';
import { withTestedFixes } from './fix.ts';
import { gather, type Gathering } from './gather.ts';
import { judge } from './judge.ts';
import type { Sides } from './load.ts';
import type { Finding } from './types.ts';

export type Examine = (
  sides: Sides,
  diff: ToolsetDiff,
  reroute: boolean,
) => Promise<{ evidence: Evidence; findings: Finding[] }>;

/** Gathers, judges and fixes one toolset at a time, all under one budget. */
export function examiner(
  run: RunSettings,
  trust: Trust,
  fixes: boolean,
  context: Omit<Gathering, 'runner'>,
): Examine {
  const gathering = { ...context, runner: createRunner(run, trust, context.host, context.log) };
  return async (sides, diff, reroute) => {
    const gathered = await gather(sides, diff, reroute, gathering);
    const findings = judge(gathered.evidence);
    const wantsFixes = fixes && !run.shard && !run.dryRun;
    return {
      evidence: gathered.evidence,
      findings: wantsFixes ? await withTestedFixes(findings, gathered, sides.source, gathering) : findings,
    };
  };
}
