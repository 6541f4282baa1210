import type { ToolsetDiff } from '../model/change.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Finding } from '../model/finding.ts';
import type { RunSettings, Trust } from '../model/settings.ts';
import type { ToolsetSides } from '../read/sides/load.ts';
import { createRunner } from '../route/runner.ts';
import { withTestedFixes } from './fixes/index.ts';
import { gather, type Gathering } from './gather.ts';
import { judge } from './judge.ts';

export type Examine = (
  sides: ToolsetSides,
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
