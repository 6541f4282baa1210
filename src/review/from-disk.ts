import type { Host } from '../host/types.ts';
import { gapOf } from '../model/remarks.ts';
import type { Review } from '../model/review.ts';
import { TRUSTED, type Overrides } from '../model/settings.ts';
import { incomplete } from '../model/verdict.ts';
import { failOnOf } from '../read/config/overrides.ts';
import { openOne, type OpenedPair } from '../read/open.ts';
import { loadRevision, type LoadedRevision } from '../read/sides/load-revision.ts';
import { runReview, type Reviewer } from './review.ts';

/** Reviews what `opening` gives. A bad path or ref is an `incomplete` review, like any other bad input. */
export async function reviewOpened(
  opening: Promise<OpenedPair>,
  typed: Overrides,
  host: Host,
  review: Reviewer = runReview,
): Promise<Review> {
  return opening.then(
    ({ base, head, messages, overrides }) =>
      review({ base, head, messages, overrides, trust: TRUSTED }, host),
    (error: unknown) => incomplete(gapOf(error, 'source'), failOnOf(typed) ?? 'error'),
  );
}

export interface RevisionChoice {
  cwd: string;
  ref?: string;
  /** False: cases are not read. */
  cases?: boolean;
  /** In a hook of a commit, what is being committed stands for the files on disk. */
  staged?: boolean;
}

/** Loads one revision for as long as `use` takes. */
export async function withLoadedRevision<Result>(
  { cwd, ref, cases, staged }: RevisionChoice,
  typed: Overrides,
  host: Host,
  use: (loaded: LoadedRevision, root: string) => Promise<Result> | Result,
): Promise<Result> {
  const { root, revision, overrides } = await openOne(cwd, ref, typed, staged);
  try {
    return await use(await loadRevision({ revision, overrides, cases }, host), root);
  } finally {
    await revision.close();
  }
}
