import { bumpOfReview } from '../../analyze/diff/bump.ts';
import { isSureBreak } from '../../analyze/diff/reach.ts';
import { countedByKind } from '../../model/entry.ts';
import type { Review, ToolsetReview } from '../../model/review.ts';
import type { RoutingRun } from '../../model/routing.ts';
import { clipped, counted, grouped, signedCount } from '../../model/text/phrases.ts';
import { perRequest } from '../../model/tokens.ts';
import { joined, strong, type Inline } from '../blocks.ts';
import { countedIn, dollars, kindsIn, percent } from './context.ts';
import { isTouched } from './headline.ts';
import { approximate } from './tokens.ts';

function changesPhrase(toolset: ToolsetReview): string {
  const { changes, prompts, model } = toolset;
  const isMixed = new Set(kindsIn(toolset).map(({ kind }) => kind)).size > 1;
  const kinds = (['added', 'removed', 'renamed', 'edited'] as const)
    .map((kind) => ({
      kind,
      names: changes.filter((change) => change.kind === kind).map(({ tool }) => tool),
    }))
    .filter(({ names }) => names.length > 0)
    .map(
      ({ kind, names }, index) =>
        `${index === 0 || isMixed ? countedIn(names, toolset) : names.length} ${kind}`,
    );
  return [
    ...kinds,
    ...prompts.map(({ kind }) => `${kind === 'system' ? 'system prompt' : kind} edited`),
    ...(model ? ['model changed'] : []),
  ].join(', ');
}

function runPhrase({
  cases,
  router,
  baseRouter,
  offline,
  calls,
  cost,
  estimate,
  widened,
  probes = [],
}: RoutingRun): Inline {
  const name = (code: string): Inline => ({ code: clipped(code, 80) });
  const price = (amount: number | null | undefined): string =>
    amount === null ? ', price unknown' : amount ? `, ${dollars(amount)}` : '';
  if (estimate) {
    const { calls: more = 0, cost: extra = 0 } = estimate.probes ?? {};
    const whole = estimate.cost === null || extra === null ? null : estimate.cost + extra;
    return [`about ${counted(estimate.calls + more, 'call')}${price(whole)} needed on `, name(router)];
  }
  const ran = cases.filter(({ outcome }) => outcome !== 'skipped').length;
  const asked = [
    probes.length > 0 && counted(probes.length, 'probe'),
    cases.length > 0 &&
      `${ran < cases.length ? `${grouped(ran)} of ` : ''}${counted(cases.length, 'case')} rerun`,
  ];
  return [
    `${asked.filter(Boolean).join(' and ')} on `,
    name(router),
    baseRouter ? [' (base: ', name(baseRouter), ')'] : '',
    offline ? '' : ` (${counted(calls, 'call')}${price(cost)}${widened ? '; widened to all' : ''})`,
  ];
}

function tokensPhrase({ tokens: [report] }: ToolsetReview, inventory: boolean): Inline | undefined {
  if (!report) return undefined;
  const { base: before, head: after } = perRequest(report);
  if (before === after)
    return inventory ? `${approximate(report, counted(after, 'token'))} a request` : 'no change in tokens';
  const share =
    before > 0 && Math.abs(after - before) * 1000 >= before
      ? ` (${after > before ? '+' : '−'}${percent(after - before, before)})`
      : '';
  return [strong(approximate(report, signedCount(after - before, 'token'))), ` a request${share}`];
}

function bumpPhrase(toolset: ToolsetReview, review: Review): string | false {
  const findings = review.findings.filter((finding) => finding.toolset === toolset.name);
  const bump = bumpOfReview({ ...review, toolsets: [toolset], findings });
  const isUnsure = findings.some(({ rule }) => rule === 'unread-change') && bump !== 'major';
  const isSlight = bump === 'major' && !toolset.changes.some(isSureBreak);
  const hedge = isUnsure ? 'at least ' : isSlight ? 'perhaps ' : '';
  return bump !== null && bump !== 'none' && `${hedge}a ${bump} release`;
}

/** The line under the headline: what changed, what was run, and what it costs. */
export function summaryLine(toolset: ToolsetReview, review: Review): Inline {
  const inventory = review.subject !== 'changes' || !isTouched(toolset);
  const runs = toolset.routing
    .filter(({ cases, probes = [], estimate }) => cases.length + probes.length > 0 || estimate?.probes)
    .slice(0, 4)
    .map(runPhrase);
  return joined(
    [
      inventory &&
        `${countedByKind(toolset.tools).replace(' and ', ', ')} and ${counted(toolset.cases, 'case')} found`,
      changesPhrase(toolset),
      tokensPhrase(toolset, inventory),
      ...runs,
      !inventory && bumpPhrase(toolset, review),
    ],
    ' · ',
  );
}
