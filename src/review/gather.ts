import type { ToolsetDiff } from '../diff/types.ts';
import type { Host } from '../host/types.ts';
import { findOverlaps } from '../overlap/pairs.ts';
import type { Runner } from '../routing/runner.ts';
import type { Session } from '../routing/types.ts';
import { counted, listed } from '../text/phrases.ts';
import { measureTokens } from '../tokens/measure.ts';
import type { TokenReport } from '../tokens/types.ts';
import type { Evidence } from './evidence.ts';
import { attempt } from './gaps.ts';
import type { Revisions } from './load-tools.ts';
import type { Sides } from './load.ts';
import type { Log } from './types.ts';

export interface Gathering {
  runner: Runner;
  revisions: Revisions;
  host: Host;
  log: Log;
}

function noteFollowedCases({ head }: Sides, { renamed }: ToolsetDiff, log: Log): void {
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
  sides: Sides,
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
