import type { Revision } from '../host/revision/types.ts';
import type { Host } from '../host/types.ts';
import type { ToolsetDiff } from '../model/change.ts';
import type { ToolsetSide } from '../model/evidence.ts';
import type { Picker } from '../model/pick.ts';
import type { Remarks } from '../model/remarks.ts';
import type { CaseRun, RoutingRun } from '../model/routing.ts';
import type { RunSettings, Settings, Trust } from '../model/settings.ts';
import type { Context } from './batch.ts';
import { comparisonOf } from './compare.ts';
import { pairCases } from './pairs.ts';
import { reviewCases } from './review.ts';
import { createRouters, isOffline } from './routers.ts';
import type { RemoteRouter } from './routers/types.ts';
import { takeSeats } from './seats.ts';
import { sessionOf, spending, type Session } from './session.ts';
import { runOnce } from './single.ts';
import { createStage } from './stage.ts';

/** A `command:` router runs in the folder of the side's revision. */
export interface Runner {
  review(
    base: ToolsetSide,
    head: ToolsetSide,
    diff: ToolsetDiff,
    revision?: Revision,
    baseRevision?: Revision,
  ): Promise<Routing>;
  /** Every case once on each router, in the order of the cases. */
  test(side: ToolsetSide, revision?: Revision): Promise<{ cases: CaseRun[]; ranker: Picker }>;
  /** Fills the cache for the reviews that will have this side as their base. */
  warm(side: ToolsetSide, revision?: Revision): Promise<void>;
  /** The count endpoints of the providers that route. */
  counters(settings: Settings): { model: string; tools: NonNullable<RemoteRouter['count']> }[];
  /** Free text from the first router that is a model and has its key. */
  asker(settings: Settings): Promise<Session['ask']>;
}

/** One for each review, so that one budget covers all its toolsets. What a router cannot do goes to `log`. */
export function createRunner(run: RunSettings, trust: Trust, host: Host, log: Remarks): Runner {
  const context: Context = { run, host, log };
  const routers = createRouters(context, trust);

  const review: Runner['review'] = async (base, head, { renamed }, revision, baseRevision) => {
    const { columns, search, ranker } = await takeSeats(
      { side: base, revision: baseRevision },
      { side: head, revision },
      routers,
      context,
    );
    const cases = pairCases(base, head, renamed);
    const routing: Routing = { runs: [], sessions: [], ranker };
    for (const seats of columns) {
      const comparison = comparisonOf(
        createStage({ toolset: base, settings: base.settings, seat: seats.base, search }),
        createStage({ toolset: head, settings: head.settings, seat: seats.head, search }),
        renamed,
      );
      const { completed, ...reviewed } = await reviewCases({ ...context, ...cases, comparison });
      const { router, named } = seats.head;
      const result: RoutingRun = {
        router: router.name,
        offline: router.offline,
        named,
        ...(seats.base.router.name !== router.name && { baseRouter: seats.base.router.name }),
        ...spending(comparison),
        ...reviewed,
      };
      routing.runs.push(result);
      if (completed) routing.sessions.push(sessionOf(comparison, result, context));
    }
    return routing;
  };

  const test: Runner['test'] = async (side, revision) => {
    const { columns, search, ranker } = await takeSeats(undefined, { side, revision }, routers, context);
    const runs: CaseRun[][] = [];
    for (const { head: seat } of columns) {
      runs.push(
        await runOnce(side, createStage({ toolset: side, settings: side.settings, seat, search }), context),
      );
    }
    return { cases: runs.flat(), ranker };
  };

  const usable = (settings: Settings): RemoteRouter[] =>
    settings.routers
      .filter((spec) => !isOffline(spec) && !run.dryRun)
      .map((spec) => routers.remote(spec, settings))
      .filter((router) => !router.unavailable);

  return {
    review,
    test,
    warm: async (side, revision) => {
      await test(side, revision);
    },
    counters: (settings) =>
      usable(settings).flatMap(({ name, count }) => (count ? { model: name, tools: count } : [])),
    asker: async (settings) => usable(settings).find(({ ask }) => ask)?.ask,
  };
}

export interface Routing {
  runs: RoutingRun[];
  /** One for each run that completed. */
  sessions: Session[];
  /** An offline picker over both sides, for overlap: the one that routed, or else `lexical`. */
  ranker: Picker;
}
