import { diffToolsets } from '../analyze/diff/toolsets.ts';
import { sharingSearches } from '../host/revision/search.ts';
import type { Host } from '../host/types.ts';
import type { Finding } from '../model/finding.ts';
import { attempt, withoutRepeats, type Remarks } from '../model/remarks.ts';
import type { Review, ToolsetReview } from '../model/review.ts';
import type { Overrides, Trust } from '../model/settings.ts';
import { verdictOf } from '../model/verdict.ts';
import { failOnOf } from '../read/config/overrides.ts';
import { resolve, type Plan } from '../read/config/resolve.ts';
import type { Revisions } from '../read/sides/load-tools.ts';
import { loadSides } from '../read/sides/load.ts';
import type { Examine } from './examine.ts';
import { addsWorkflow, contractDiffers, mayReroute } from './relevance.ts';
import { summarize } from './summary.ts';

export interface ReviewRequest extends Revisions {
  overrides: Overrides;
  trust: Trust;
  /** False skips drafting and testing fixes. */
  fixes?: boolean;
}

export const TRUSTED: Trust = { fork: false, keyless: false };

type Body = Pick<Review, 'subject' | 'toolsets' | 'findings'>;

async function reviewToolsets(request: ReviewRequest, plan: Plan, host: Host, log: Remarks): Promise<Body> {
  const revisions = sharingSearches(request.base, request.head);
  const setup = plan.addsConfig || (await addsWorkflow(revisions, host.env));
  const toolsets: ToolsetReview[] = [];
  const findings: Finding[] = [];
  let relevant = plan.configChanges.length > 0;
  let examine: Examine | undefined;

  for (const sides of await loadSides(plan, revisions, host, log)) {
    const { base, head } = sides;
    const diff = diffToolsets(base, head, head.settings.renames);
    const edited = mayReroute(sides, diff, revisions);
    // A router that is named for the first time is tried, so that a missing key shows on this pull request.
    const reroute = edited || plan.run.fresh || plan.configChanges.some(({ key }) => key === 'router');
    const changed = edited || contractDiffers(base, head);
    // Two folders are compared on purpose, so their sizes are shown even when nothing changed.
    if (!(reroute || changed || setup || plan.configChanges.length > 0 || !request.base.commit)) {
      toolsets.push(summarize({ ...diff, base, head, routing: [], overlaps: [], tokens: [] }));
      continue;
    }
    // An unrelated pull request never pays for loading the routers and rules.
    examine ??= (await import('./examine.ts')).examiner(plan.run, request.trust, request.fixes ?? true, {
      revisions,
      host,
      log,
    });
    const { evidence, findings: judged } = await examine(sides, diff, reroute);
    relevant ||= changed || plan.run.fresh || judged.some(({ state }) => state === 'new');
    toolsets.push(summarize(evidence));
    for (const finding of judged) findings.push(finding);
  }
  return {
    subject: setup
      ? 'setup'
      : relevant || log.gaps.length > 0 || log.notices.some(({ uncompared }) => uncompared)
        ? 'changes'
        : 'nothing',
    toolsets,
    findings,
  };
}

function isRehearsal(plan: Plan | undefined, body: Body | undefined): boolean {
  return Boolean(
    plan?.run.shard ?? body?.toolsets.some(({ routing }) => routing.some(({ estimate }) => estimate)),
  );
}

/** The whole pipeline. Bad input gives an `incomplete` review, never an exception. It closes both revisions. */
export async function runReview(request: ReviewRequest, host: Host): Promise<Review> {
  const { base, head, overrides, trust } = request;
  const log: Remarks = { gaps: [], notices: [] };
  try {
    const plan = await attempt(log, 'config', undefined, () => resolve(base, head, overrides, trust, log));
    const body =
      plan && (await attempt(log, 'source', undefined, () => reviewToolsets(request, plan, host, log)));
    const review = {
      ...withoutRepeats(log),
      failOn:
        plan?.run.failOn ??
        (await attempt({ gaps: [], notices: [] }, 'config', undefined, () => failOnOf(overrides))) ??
        'error',
      commits: { base: base.commit ?? null, head: head.commit ?? null },
      configChanges: plan?.configChanges ?? [],
      rehearsal: isRehearsal(plan, body) || undefined,
      ...(body ?? { subject: 'changes' as const, toolsets: [], findings: [] }),
    };
    return { version: 1, verdict: verdictOf(review), ...review };
  } finally {
    await Promise.all([base.close(), head.close()]);
  }
}
