import { comparableSides } from '../analyze/diff/comparable.ts';
import { findOverlaps } from '../analyze/overlap/pairs.ts';
import { rivalsOfAdded } from '../analyze/overlap/rivals.ts';
import { measureTokens, type ProviderCounter } from '../analyze/tokens/measure.ts';
import type { Revisions } from '../host/revision/types.ts';
import type { ToolsetDiff } from '../model/change.ts';
import type { Announcement, Evidence, ToolsetSide } from '../model/evidence.ts';
import { subjectsOf } from '../model/expectation.ts';
import { attempt, remarked, type Notice, type Remarked } from '../model/remarks.ts';
import type { Settings } from '../model/settings.ts';
import { counted, listed } from '../model/text/phrases.ts';
import { findLeftovers } from '../read/leftovers.ts';
import type { ToolsetSides } from '../read/sides/load.ts';
import { withEditedVariants } from '../route/choose/variants.ts';
import type { RoutingContext } from '../route/context.ts';
import { routeToolset, type RouterResult, type RouterStep } from '../route/toolset.ts';

/** All that examining the toolsets of one review shares. */
export interface ReviewContext extends RoutingContext {
  revisions: Revisions;
  /** They are the whole change's, so they are read once, when a toolset first has a break. */
  announcements(): Promise<Announcement[]>;
}

export interface ToolsetChange {
  sides: ToolsetSides;
  diff: ToolsetDiff;
  /** False: nothing that decides a pick has changed, so only the tokens are counted. */
  reroute: boolean;
}

/** The two steps of gathering that could call a model. */
export interface ModelSteps {
  route: RouterStep;
  counters(settings: Settings, context: RoutingContext): ProviderCounter[];
}

export interface Gathered {
  evidence: Evidence;
  /** One for each of the evidence's runs. */
  results: RouterResult[];
}

/** The count endpoints of the providers that route. */
export function providerCounters(settings: Settings, { routers }: RoutingContext): ProviderCounter[] {
  return routers
    .remotes(settings)
    .flatMap(({ name, count, unavailable }) => (count && !unavailable ? { model: name, tools: count } : []));
}

function followedRenameNotices({ cases, tools }: ToolsetSide, { renamed }: ToolsetDiff): Notice[] {
  const stale = cases.filter((one) =>
    subjectsOf(one).some((name) => renamed.has(name) && !tools.some((tool) => tool.name === name)),
  );
  if (stale.length === 0) return [];
  const names = [...new Set(stale.flatMap(subjectsOf).filter((name) => renamed.has(name)))];
  const message = `${counted(stale.length, 'case')} followed ${listed(names)} to the new name for this review only. \`toolshift accept\` updates the case files.`;
  return [{ prominent: true, message }];
}

/** Picks, overlaps, rivals and token counts for one toolset. */
export async function gather(
  { sides, diff, reroute }: ToolsetChange,
  steps: ModelSteps,
  context: ReviewContext,
): Promise<Remarked<Gathered>> {
  const { revisions, host } = context;
  const { renamed } = diff;
  const { base, head } = comparableSides(sides, renamed);
  const change = {
    base: { side: base, revision: revisions.base },
    head: { side: head, revision: revisions.head },
    renamed,
  };
  // The counting is done while a model is awaited.
  const [routing, tokens] = await Promise.all([
    reroute
      ? attempt('router', head.name, () => routeToolset(withEditedVariants(change), steps.route, context))
      : remarked(undefined),
    attempt('config', head.name, async () => {
      const counters = diff.changes.length > 0 ? steps.counters(head.settings, context) : [];
      return remarked(await measureTokens(base, head, renamed, host.now(), counters));
    }),
  ]);
  const { results = [], ranker } = routing.value ?? {};
  const runs = results.map(({ run }) => run);
  const overlaps = ranker ? await findOverlaps({ base, head, renamed, ranker, runs }) : [];
  const rivals = ranker ? await rivalsOfAdded({ base, head, renamed, ranker }, diff.changes) : [];
  const leftovers = await findLeftovers(sides, diff.changes, revisions);
  const announcements = diff.changes.some(({ breaking }) => breaking) ? await context.announcements() : [];
  const evidence = {
    ...diff,
    base: sides.base,
    head: sides.head,
    routing: runs,
    overlaps,
    rivals,
    leftovers,
    announcements,
    tokens: tokens.value ?? [],
  };
  return remarked({ evidence, results }, { notices: followedRenameNotices(head, diff) }, routing, tokens);
}
