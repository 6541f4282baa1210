import { findOverlaps } from '../analyze/overlap/pairs.ts';
import { measureTokens } from '../analyze/tokens/measure.ts';
import type { Host } from '../host/types.ts';
import type { ToolsetDiff } from '../model/change.ts';
import type { Evidence } from '../model/evidence.ts';
import { attempt, type Remarks } from '../model/remarks.ts';
import { counted, listed } from '../model/text/phrases.ts';
import type { TokenReport } from '../model/tokens.ts';
import type { Revisions } from '../read/sides/load-tools.ts';
import type { ToolsetSides } from '../read/sides/load.ts';
import type { Runner } from '../route/runner.ts';
import type { Session } from '../route/session.ts';

export interface Gathering {
  runner: Runner;
  revisions: Revisions;
  host: Host;
  log: Remarks;
}

function noteFollowedCases({ head }: ToolsetSides, { renamed }: ToolsetDiff, log: Remarks): void {
  const stale = head.cases.filter(({ expect }) =>
    expect.some((name) => renamed.has(name) && !head.tools.some((tool) => tool.name === name)),
  );
  const names = [...new Set(stale.flatMap(({ expect }) => expect.filter((name) => renamed.has(name))))];
  if (stale.length === 0) return;
  log.notices.push({
    prominent: true,
    message: `${counted(stale.length, 'case')} followed ${listed(names)} to the new name for this review only. \`toolshift accept\` updates the case files.`,
  });
}

/** Picks, similarity and token counts for one toolset. With `reroute` false, only the counts. */
export async function gather(
  sides: ToolsetSides,
  diff: ToolsetDiff,
  reroute: boolean,
  { runner, revisions, host, log }: Gathering,
): Promise<{ evidence: Evidence; sessions: Session[] }> {
  const { base, head } = sides;
  const { renamed } = diff;
  noteFollowedCases(sides, diff, log);
  const measure = (): Promise<TokenReport[]> =>
    measureTokens(
      base,
      head,
      renamed,
      host.now(),
      diff.changes.length > 0 ? runner.counters(head.settings) : [],
    );
  // The counting is done while a model is awaited.
  const [routing, tokens] = await Promise.all([
    reroute
      ? attempt(log, 'router', head.name, () =>
          runner.review(base, head, diff, revisions.head, revisions.base),
        )
      : undefined,
    attempt(log, 'config', head.name, measure),
  ]);
  const overlaps = routing
    ? await findOverlaps({ base, head, renamed, ranker: routing.ranker, runs: routing.runs })
    : [];
  return {
    evidence: { ...diff, base, head, routing: routing?.runs ?? [], overlaps, tokens: tokens ?? [] },
    sessions: routing?.sessions ?? [],
  };
}
