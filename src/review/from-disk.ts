import type { Host } from '../host/types.ts';
import { gapOf } from '../model/remarks.ts';
import type { Review } from '../model/review.ts';
import type { Overrides } from '../model/settings.ts';
import { incomplete } from '../model/verdict.ts';
import { failOnOf } from '../read/config/overrides.ts';
import { openOne, type OpenedPair } from '../read/open.ts';
import { survey, type Survey } from '../read/sides/survey.ts';
import { runReview, TRUSTED } from './review.ts';

/** Reviews what `opening` gives. A bad path or ref is an `incomplete` review, like any other bad input. */
export async function reviewOpened(
  opening: Promise<OpenedPair>,
  typed: Overrides,
  host: Host,
): Promise<Review> {
  return opening.then(
    ({ base, head, overrides }) => runReview({ base, head, overrides, trust: TRUSTED }, host),
    (error: unknown) => incomplete(gapOf(error, 'source'), failOnOf(typed) ?? 'error'),
  );
}

export interface Place {
  cwd: string;
  ref?: string;
  /** False: cases are not read. */
  cases?: boolean;
}

/** Surveys one revision for as long as `use` takes. */
export async function withSurvey<Result>(
  { cwd, ref, cases }: Place,
  typed: Overrides,
  host: Host,
  use: (found: Survey, root: string) => Promise<Result> | Result,
): Promise<Result> {
  const { root, revision, overrides } = await openOne(cwd, ref, typed);
  try {
    return await use(await survey({ revision, overrides, cases }, host), root);
  } finally {
    await revision.close();
  }
}
