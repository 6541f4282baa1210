import type { Acceptance } from '../../model/finding.ts';
import type { Review } from '../../model/review.ts';
import { accept } from '../../model/verdict.ts';
import type { GitHub } from './client.ts';
import { statusOf } from './retry.ts';
import type { Grant, CommentState } from './state.ts';

/** What a review leaves to be accepted. */
export type OpenFindings = Pick<CommentState, 'commit' | 'open' | 'incomplete'>;

export function openFindings(review: Review, commit: string): OpenFindings {
  const fresh = review.findings.filter(({ state }) => state === 'new');
  // Errors come first, since the end of a very long list is not kept.
  const ranked = ['error', 'warning'].flatMap((level) => fresh.filter(({ severity }) => severity === level));
  return {
    commit,
    open: [...new Set(ranked.map(({ fingerprint }) => fingerprint))],
    incomplete: review.verdict === 'incomplete',
  };
}

/** Records that someone accepts `what`. Whoever accepted a finding first keeps their name on it. */
export function withGrant(
  state: CommentState,
  who: Pick<Grant, 'by' | 'reason' | 'via'>,
  what: OpenFindings,
): CommentState {
  // The label can be removed, so a command records even the findings that the label has accepted.
  const lasting = state.grants.filter(({ via }) => via === 'comment' || via === who.via);
  const covered = new Set(lasting.flatMap(({ fingerprints }) => fingerprints));
  const fingerprints = what.open.filter((fingerprint) => !covered.has(fingerprint));
  const gaps = what.incomplete && !lasting.some(({ incomplete }) => incomplete === what.commit);
  if (fingerprints.length === 0 && !gaps) return state;
  return {
    ...state,
    grants: [...state.grants, { ...who, fingerprints, incomplete: gaps ? what.commit : undefined }],
  };
}

/** `commit` is the pull request's head. */
export function applyGrants(review: Review, grants: readonly Grant[], commit: string): Review {
  if (grants.length === 0) return review;
  const byFingerprint = new Map<string, Acceptance>();
  let gaps: Acceptance | undefined;
  for (const { by, reason, fingerprints, incomplete } of grants.toReversed()) {
    for (const fingerprint of fingerprints) byFingerprint.set(fingerprint, { by, reason });
    if (incomplete === commit && review.gaps.length > 0) gaps = { by, reason };
  }
  return accept(review, byFingerprint, gaps);
}

/** Anyone can comment, and triage is enough to add a label. `maintain` is reported as `write`. */
export async function canWrite({ api, repo }: GitHub, login: string): Promise<boolean> {
  try {
    const { data } = await api.rest.repos.getCollaboratorPermissionLevel({ ...repo, username: login });
    return data.permission === 'admin' || data.permission === 'write';
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}
