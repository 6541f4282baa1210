import type { Review } from '../../model/review.ts';
import { incomplete } from '../../model/verdict.ts';
import type { Access } from '../github/access.ts';
import { answerLog, type AnswerLog } from '../github/answers.ts';
import { explain } from '../github/client.ts';
import type { Presentation } from '../github/comment-text.ts';
import { revisionsOf, type ComparedCommits, type History } from '../github/history.ts';
import { publish, readEarlier, type EarlierComment, type Publication } from '../github/publish.ts';
import { openHistory, withHost, type ActionRun } from './action-run.ts';
import { annotationsOf, onHead, type Annotation } from './annotations.ts';
import { annotate } from './log.ts';
import { recallAnswers, resampling } from './recall.ts';

/** What an event asks to have reviewed. */
export interface PullRequestChange extends Pick<Publication, 'labels' | 'trigger' | 'run' | 'queue'> {
  /** Unknown only for a merge group whose branch does not name a pull request. */
  number: number | undefined;
  /** The pull request's head. */
  commit: string | undefined;
  compare(history: History, checkedOut?: string): Promise<ComparedCommits>;
  access: Access;
  /** GitHub gives this run a token that cannot comment, so that is no cause for a warning. */
  readOnly?: boolean;
  /** A label may be all that has changed since the commit's last review. */
  byLabel?: boolean;
}

/** A review, with what its comment and the job summary say besides. */
export interface PresentedReview extends Presentation {
  review: Review;
  /** Given when the review's own lines are not those that the check is shown on. */
  annotations?: Annotation[];
}

/** The config may be unreadable, so only the `fail-on` input can keep this review from failing the check. */
export function incompleteReview(
  error: unknown,
  failOn: string | undefined,
  stage: 'config' | 'github',
): Review {
  const gap = { stage, toolset: null, message: explain(error, 'contents: read') };
  return incomplete(gap, failOn === 'never' ? 'never' : 'error');
}

async function reviewCommits(
  run: ActionRun,
  change: PullRequestChange,
  earlier: Promise<EarlierComment>,
  answers: AnswerLog,
): Promise<PresentedReview & { history: History }> {
  const { history, checkedOut } = await openHistory(run);
  const { trust } = change.access;
  try {
    const comparison = await change.compare(history, checkedOut);
    const { base, head, messages } = await revisionsOf(history, comparison);
    const overrides = { ...run.inputs.overrides, ...resampling(change, (await earlier).sticky?.state) };
    const found = await withHost(run, change.access, (host) =>
      run.inputs.mode.review(
        { base, head, messages, overrides, trust },
        { ...host, cache: answers.over(host.cache) },
      ),
    );
    const review = { ...found, notices: [...comparison.notices, ...found.notices] };
    if (review.verdict === 'pass') return { review, history };
    const { acceptPhrase } = await import('./accept-phrase.ts');
    return { review, history, acceptWith: await acceptPhrase(base, head, change, run.env) };
  } catch (error) {
    return { review: incompleteReview(error, run.inputs.overrides.failOn, 'github'), history };
  }
}

export async function reviewChange(run: ActionRun, change: PullRequestChange): Promise<PresentedReview> {
  const { inputs, github } = run;
  const { number, queue } = change;
  const silent = number === undefined || !inputs.mode.posts;
  const thread = silent ? undefined : { github, number, key: inputs.commentKey };
  const reading: Promise<EarlierComment> = thread ? readEarlier(thread) : Promise.resolve({});
  const answers = answerLog(() => recallAnswers(run, change));
  const { history, ...presented } = await reviewCommits(run, change, reading, answers);
  const present = async (review: Review): Promise<PresentedReview> => {
    const { commit } = change;
    // The merge queue's check is on the commit that was reviewed.
    const annotations =
      commit && !queue ? await onHead(annotationsOf(review), review, commit, history) : undefined;
    return { ...presented, review, commit, annotations };
  };
  if (!thread) return present(presented.review);

  const earlier = await reading;
  const commit = change.commit ?? earlier.sticky?.state.commit ?? '';
  const presentation = { commit, acceptWith: presented.acceptWith, fullReportUrl: run.url };
  const lines = inputs.lineComments && !queue ? history : undefined;
  const { review, fault } = await publish(presented.review, {
    ...change,
    ...presentation,
    thread,
    earlier,
    lines,
    answers: queue || change.readOnly ? undefined : answers.used(),
  });
  if (fault) annotate(change.readOnly ? 'notice' : 'warning', fault);
  return present(review);
}
