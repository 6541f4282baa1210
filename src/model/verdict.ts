import type { Acceptance, Finding } from './finding.ts';
import type { Gap } from './remarks.ts';
import type { Review, Verdict } from './review.ts';
import type { FailOn } from './settings.ts';

type VerdictInput = Pick<Review, 'failOn' | 'gaps' | 'gapsAccepted' | 'noVerdict' | 'findings'> & {
  toolsets: { name: string; failOn: FailOn }[];
};

function hasGaps({ gaps, gapsAccepted }: VerdictInput): boolean {
  return gaps.length > 0 && !gapsAccepted;
}

/** Whether a finding fails the check, at its toolset's `fail-on` level. */
export function blocks(finding: Finding, review: Pick<VerdictInput, 'failOn' | 'toolsets'>): boolean {
  const failOn = review.toolsets.find(({ name }) => name === finding.toolset)?.failOn ?? review.failOn;
  if (finding.state !== 'new' || failOn === 'never') return false;
  return finding.severity === 'error' || (finding.severity === failOn && !finding.advisory);
}

/** Whether a warning is left out of sight, and out of the headline's alarm. */
export function isQuiet(finding: Finding, review: Pick<VerdictInput, 'failOn' | 'toolsets'>): boolean {
  return !!finding.quiet && !finding.configured && finding.severity === 'warning' && !blocks(finding, review);
}

/** Under `fail-on: never` the verdict still says what `error` would give: only the exit code is spared. */
export function verdictOf(review: VerdictInput): Verdict {
  if (hasGaps(review) || review.noVerdict) return 'incomplete';
  const fails = (finding: Finding): boolean =>
    blocks(finding, review) ||
    (review.failOn === 'never' && finding.state === 'new' && finding.severity === 'error');
  return review.findings.some(fails) ? 'fail' : 'pass';
}

export function exitCode(review: VerdictInput): 0 | 1 | 2 {
  if (hasGaps(review) && review.failOn !== 'never') return 2;
  if (review.noVerdict) return 0;
  return review.findings.some((finding) => blocks(finding, review)) ? 1 : 0;
}

/** The review with some findings, and perhaps its gaps, let through. */
export function accept(
  review: Review,
  byFingerprint: ReadonlyMap<string, Acceptance>,
  gaps?: Acceptance,
): Review {
  const findings = review.findings.map((finding): Finding => {
    const accepted = finding.state === 'new' && byFingerprint.get(finding.fingerprint);
    return accepted ? { ...finding, state: 'accepted', accepted } : finding;
  });
  const next = { ...review, findings, gapsAccepted: review.gaps.length > 0 ? gaps : undefined };
  return { ...next, verdict: verdictOf(next) };
}

/** A review that stopped before it could look at anything. */
export function incomplete(gap: Gap, failOn: FailOn): Review {
  return {
    version: 1,
    verdict: 'incomplete',
    gaps: [gap],
    notices: [],
    failOn,
    subject: 'changes',
    commits: { base: null, head: null },
    configChanges: [],
    toolsets: [],
    findings: [],
  };
}

/** The review of a dry run or a shard, which has not seen enough to pass or fail. */
export function withoutVerdict(review: Review): Review {
  return { ...review, verdict: 'incomplete', noVerdict: true };
}
