import { bumpOfReview } from '../analyze/diff/bump.ts';
import type { Bump, Change } from '../model/change.ts';
import type { Changelog, ToolsetChangelog } from '../model/changelog.ts';
import type { Finding, Fix } from '../model/finding.ts';
import type { Review, ToolsetReview } from '../model/review.ts';
import type { CaseResult, Cause, Probe, RoutingRun } from '../model/routing.ts';
import { causeName } from './cause.ts';

// Format version 1 of the results, as JSON and the library give them. Users' programs read these, so they only grow.

export type PublishedFinding = Omit<
  Finding,
  'section' | 'quiet' | 'configured' | 'amount' | 'caseStands' | 'fix'
> & {
  fix?: Omit<Fix, 'added'>;
};

interface NamedCauses {
  /** Changed tools, or `(system prompt)`, `(instructions)`, `(router)`, `(profile)`, `(settings)`, `(expectation)`. */
  cause: string[];
}

export type PublishedCase = Omit<CaseResult, 'cause'> & NamedCauses;
export type PublishedProbe = Omit<Probe, 'cause'> & NamedCauses;

export type PublishedChange = Omit<Change, 'breakKey'>;

export interface PublishedToolset extends Omit<ToolsetReview, 'routing' | 'company' | 'changes'> {
  changes: PublishedChange[];
  routing: (Omit<RoutingRun, 'cases' | 'probes'> & { cases: PublishedCase[]; probes?: PublishedProbe[] })[];
}

export interface PublishedReview extends Omit<Review, 'noVerdict' | 'toolsets' | 'findings'> {
  /** A dry run or a shard, which judges nothing: the verdict is `incomplete`, and the exit code 0. */
  rehearsal?: boolean;
  /** The release that the changes call for. Null: the review did not see enough to tell. */
  bump: Bump | null;
  toolsets: PublishedToolset[];
  findings: PublishedFinding[];
}

function publishedFix({ added: _added, ...fix }: Fix): PublishedFinding['fix'] {
  return fix;
}

function publishedFinding({
  section: _section,
  quiet: _quiet,
  configured: _configured,
  amount: _amount,
  caseStands: _caseStands,
  ...finding
}: Finding): PublishedFinding {
  return finding.fix ? { ...finding, fix: publishedFix(finding.fix) } : finding;
}

export function withPublishedFindings<Result extends { findings: Finding[] }>(
  result: Result,
): Omit<Result, 'findings'> & { findings: PublishedFinding[] } {
  return { ...result, findings: result.findings.map(publishedFinding) };
}

function withNamedCauses<Result extends { cause: Cause[] }>(
  result: Result,
): Omit<Result, 'cause'> & NamedCauses {
  const cause = result.cause.map((each) => (each.kind === 'tool' ? each.tool : `(${causeName(each.kind)})`));
  return { ...result, cause };
}

function publishedChange({ breakKey: _breakKey, ...change }: Change): PublishedChange {
  return change;
}

function publishedToolset({ company: _company, ...toolset }: ToolsetReview): PublishedToolset {
  const routing = toolset.routing.map(({ probes, ...run }) => ({
    ...run,
    cases: run.cases.map(withNamedCauses),
    ...(probes && { probes: probes.map(withNamedCauses) }),
  }));
  return {
    ...toolset,
    changes: toolset.changes.map(publishedChange),
    routing,
  };
}

export function publishedReview(whole: Review): PublishedReview {
  const { noVerdict, ...review } = whole;
  return {
    ...withPublishedFindings(review),
    bump: bumpOfReview(whole),
    toolsets: review.toolsets.map(publishedToolset),
    ...(noVerdict && { rehearsal: true }),
  };
}

export interface PublishedChangelog extends Omit<Changelog, 'toolsets'> {
  toolsets: (Omit<ToolsetChangelog, 'changes' | 'tools'> & { changes: PublishedChange[] })[];
}

export function publishedChangelog(changelog: Changelog): PublishedChangelog {
  const toolsets = changelog.toolsets.map(({ tools: _tools, ...toolset }) => ({
    ...toolset,
    changes: toolset.changes.map(publishedChange),
  }));
  return { ...changelog, toolsets };
}
