import type { Host } from '../host/types.ts';
import type { Review } from '../model/review.ts';
import { reviewWith, type ReviewRequest } from './pipeline.ts';

/** An entry point that takes a change and gives a review. */
export type Reviewer = (request: ReviewRequest, host: Host) => Promise<Review>;

/** The whole review. The routers and rules are loaded only once a toolset has changed. */
export const runReview: Reviewer = (request, host) =>
  reviewWith(
    async (change, context) => (await import('./examine.ts')).gatherJudgeAndFix(change, context),
    request,
    host,
  );

/** For a caller that has no use for tested fixes, which cost calls. */
export const reviewWithoutFixes: Reviewer = (request, host) =>
  reviewWith(
    async (change, context) => (await import('./examine.ts')).gatherAndJudge()(change, context),
    request,
    host,
  );
