import { diffToolsets } from '../analyze/diff/toolsets.ts';
import { withSharedSearches } from '../host/revision/search.ts';
import type { RevisionRange } from '../host/revision/types.ts';
import type { Host } from '../host/types.ts';
import { mapInRounds, type Rounds } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import { once } from '../model/memo.ts';
import { attempt, gapOf, remarked, remarksOf, type Remarked } from '../model/remarks.ts';
import type { Review, ToolsetReview } from '../model/review.ts';
import type { FailOn, Overrides, Trust } from '../model/settings.ts';
import { verdictOf } from '../model/verdict.ts';
import { findAnnouncements } from '../read/announcements.ts';
import { failOnOf } from '../read/config/overrides.ts';
import { resolve, type Plan } from '../read/config/resolve.ts';
import { hostUnder } from '../read/config/trust.ts';
import { shownOnlyNotices } from '../read/sides/catalogues/standing.ts';
import { loadSides, type ToolsetSides } from '../read/sides/load.ts';
import type { Examine } from './examine.ts';
import type { ReviewContext } from './gather.ts';
import { addsWorkflow, contractDiffers, mayReroute, publishingDiffers } from './relevance.ts';
import { summarize } from './summary.ts';

export interface ReviewRequest extends RevisionRange {
  overrides: Overrides;
  trust: Trust;
}

type ReviewBody = Pick<Review, 'subject' | 'toolsets' | 'findings'>;

interface ReviewedToolset {
  summary: ToolsetReview;
  findings: Finding[];
  /** The change did something to it that a reviewer should see. */
  relevant: boolean;
}

async function reviewToolsets(
  request: ReviewRequest,
  plan: Plan,
  host: Host,
  examine: Examine,
): Promise<Remarked<ReviewBody>> {
  const revisions = withSharedSearches(request.base, request.head);
  const setup = plan.addsConfig || (await addsWorkflow(revisions, host.env));
  const editsConfig = plan.configChanges.length > 0;
  // A router that is named for the first time is tried, so that a missing key shows on this pull request.
  const rerouteAll = plan.run.fresh || plan.configChanges.some(({ key }) => key === 'router');
  // Two folders are compared on purpose, so their sizes are shown even when nothing changed.
  const examineAll = rerouteAll || setup || editsConfig || !request.base.commit;
  // An unrelated pull request never pays for loading the routers and rules.
  let routers: ReviewContext['routers'] | undefined;
  const context = once(async (): Promise<ReviewContext> => {
    const { routingContext } = await import('../route/context.ts');
    const routing = routingContext(plan.run, host);
    routers = routing.routers;
    return { ...routing, revisions, announcements: once(() => findAnnouncements(request)) };
  });

  const reviewToolset = async function* (sides: ToolsetSides): Rounds<Remarked<ReviewedToolset>> {
    const { base, head } = sides;
    const diff = diffToolsets(base, head, head.settings.renames);
    const edited = mayReroute(sides, diff, revisions);
    const changed = edited || contractDiffers(base, head) || publishingDiffers(base, head);
    if (!changed && (!examineAll || head.settings.shownOnly) && !head.unread?.length) {
      const summary = summarize({ ...diff, base, head, routing: [], overlaps: [], rivals: [], tokens: [] });
      return remarked({ summary, findings: [], relevant: summary.model !== undefined });
    }
    const examined = yield* examine({ sides, diff, reroute: edited || rerouteAll }, await context());
    const { evidence, findings } = examined.value;
    const summary = summarize(evidence);
    const isNews = summary.model !== undefined || findings.some(({ state }) => state === 'new');
    const relevant = changed || plan.run.fresh || isNews;
    return remarked({ summary, findings, relevant }, examined);
  };

  const loaded = await loadSides(plan, revisions, host);
  const reviewed = await mapInRounds(loaded.value, reviewToolset);
  const toolsets = reviewed
    .map(({ value }) => value)
    .filter(({ relevant, summary }) => relevant || !summary.shownOnly);
  const shown = toolsets.filter(({ summary }) => summary.shownOnly).map(({ summary }) => summary.name);
  const remarks = remarksOf(
    loaded,
    ...reviewed,
    { notices: routers?.budgetNotices() },
    { notices: shownOnlyNotices(shown) },
  );
  const unchecked = remarks.gaps.length > 0 || remarks.notices.some(({ uncompared }) => uncompared);
  const relevant = editsConfig || unchecked || toolsets.some((toolset) => toolset.relevant);
  const body: ReviewBody = {
    subject: setup ? 'setup' : relevant ? 'changes' : 'nothing',
    toolsets: toolsets.map(({ summary }) => summary),
    findings: toolsets.flatMap(({ findings }) => findings),
  };
  return remarked(body, remarks);
}

/** When the config cannot be read, only a flag or an input can say what fails the check. */
async function failOnWithoutConfig(overrides: Overrides): Promise<FailOn> {
  return (await attempt('config', undefined, () => remarked(failOnOf(overrides)))).value ?? 'error';
}

/**
 * The pipeline that every kind of review shares: plan, load, diff, and `examine` what changed. Bad input gives
 * an `incomplete` review, never an exception. It closes both revisions.
 */
export async function reviewWith(examine: Examine, request: ReviewRequest, given: Host): Promise<Review> {
  const { base, head, overrides, trust } = request;
  const host = hostUnder(trust, head, given);
  try {
    const planned = await attempt('config', undefined, () => resolve(request, overrides, trust));
    const plan = planned.value;
    const body =
      plan && (await attempt('source', undefined, () => reviewToolsets(request, plan, host, examine)));
    const gaps = [base, head]
      .flatMap(({ gitFailure }) => gitFailure?.() ?? [])
      .map((error) => gapOf(error, 'source'));
    const review = {
      ...remarksOf(planned, body ?? {}, { gaps }),
      failOn: plan?.run.failOn ?? (await failOnWithoutConfig(overrides)),
      commits: { base: base.commit ?? null, head: head.commit ?? null },
      configChanges: plan?.configChanges ?? [],
      ...(body?.value ?? { subject: 'changes' as const, toolsets: [], findings: [] }),
    };
    return { version: 1, verdict: verdictOf(review), ...review };
  } finally {
    await Promise.all([base.close(), head.close()]);
  }
}
