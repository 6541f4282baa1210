import type { Notice, Review } from '../review/types.ts';
import { applyGrants, outstanding } from './acceptance.ts';
import { explain } from './client.ts';
import { commentText, type Presentation } from './comment-text.ts';
import type { History } from './history.ts';
import { applyLabel, type Label, type LabelTrigger, readLabel } from './label.ts';
import { readPull } from './pull.ts';
import type { State } from './state.ts';
import { type Draft, findSticky, restated, type Sticky, type Thread, writeSticky } from './sticky.ts';

/** What was read of the thread before the review. */
export interface Earlier {
  sticky?: Sticky;
  /** Why the comments could not be read. */
  fault?: string;
}

export interface Publication extends Presentation {
  thread: Thread;
  earlier: Earlier;
  commit: string;
  /** Stands in if the pull request cannot be read again. */
  labels?: string[];
  trigger: LabelTrigger;
  /** The pull request's own workflow run. */
  run?: number;
  queue?: boolean;
  /** Given when findings should also be posted on their lines. */
  lines?: History;
}

export interface Published {
  /** With what people have accepted. */
  review: Review;
  /** What could not be posted, and why. It never changes the verdict. */
  faults: string[];
}

/** Left free in a comment, for the state to grow when a command is recorded. */
const SPARE = 1_500;

export function readEarlier(thread: Thread): Promise<Earlier> {
  return findSticky(thread).then(
    (sticky) => ({ sticky }),
    (error) => ({ fault: explain(error, 'pull-requests: write') }),
  );
}

function isQuiet(review: Review): boolean {
  return review.subject === 'nothing' && review.verdict === 'pass';
}

function withNotices(review: Review, notices: Notice[]): Review {
  return { ...review, notices: [...notices, ...review.notices] };
}

function settle(
  review: Review,
  commit: string,
  label: Label,
  sticky?: Sticky,
): { review: Review; state: State } {
  const state = applyLabel(label, sticky, outstanding(review, commit));
  return { review: withNotices(applyGrants(review, state.grants, commit), label.notices), state };
}

/** Without the pull request's present head, the order of the runs tells. */
function isSuperseded(
  { commit, run = Infinity }: Publication,
  head: string | undefined,
  shown?: State,
): boolean {
  if (head !== undefined) return head !== commit;
  return shown !== undefined && shown.commit !== commit && (shown.run ?? 0) > run;
}

function draftOf(review: Review, state: State, publication: Publication): Draft {
  const { thread, commit, run = state.run, queue, earlier } = publication;
  return {
    // A rerun that was asked for after this run began is still owed.
    state: {
      ...state,
      ...outstanding(review, commit),
      run,
      queue,
      fresh: state.fresh && !earlier.sticky?.state.fresh,
    },
    text: (room) => commentText(thread.github, review, publication, room - SPARE),
  };
}

/** Applies what people have accepted, and brings the pull request's comments up to date. */
export async function publish(found: Review, publication: Publication): Promise<Published> {
  const { thread, earlier, commit, queue, lines } = publication;
  if (isQuiet(found) && !earlier.sticky && !earlier.fault) return { review: found, faults: [] };

  // The event's copy may be old: a review takes time, and a rerun replays the first event.
  const pull = await readPull(thread.github, thread.number).catch(() => undefined);
  const label = await readLabel(thread, pull?.labels ?? publication.labels, publication.trigger);
  let { review } = settle(found, commit, label, earlier.sticky);
  let read = earlier.fault === undefined;
  let shown = false;
  const faults: string[] = [];

  try {
    await writeSticky(thread, (current) => {
      const settled = settle(found, commit, label, current);
      [review, read, shown] = [settled.review, true, false];
      if (isSuperseded(publication, pull?.head, current?.state))
        return current && restated(current, settled.state);
      const nothingToSay = queue
        ? review.verdict === 'pass' && !current?.state.queue
        : isQuiet(review) && !current;
      if (nothingToSay) return undefined;
      shown = true;
      return draftOf(review, settled.state, publication);
    });
  } catch (error) {
    shown = false;
    if (!isQuiet(review) || earlier.sticky) {
      faults.push(
        `The review is in the job summary, but not in a comment. ${explain(error, 'pull-requests: write')}`,
      );
    }
  }
  if (!read && review.verdict !== 'pass') {
    const message =
      'The comments could not be read, so nothing that was accepted earlier counts in this run.';
    review = withNotices(review, [{ message }]);
  }

  if (shown && lines) {
    const { syncLineComments } = await import('./line-comments.ts');
    await syncLineComments(thread, review, { commit, history: lines, first: !earlier.sticky }).catch(
      (error) =>
        faults.push(`The comments on lines are not up to date. ${explain(error, 'pull-requests: write')}`),
    );
  }
  return { review, faults };
}
