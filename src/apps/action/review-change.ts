import type { Review } from '../../model/review.ts';
import type { Trust } from '../../model/settings.ts';
import { incomplete } from '../../model/verdict.ts';
import { runReview } from '../../review/review.ts';
import { explain } from '../github/client.ts';
import type { Presentation } from '../github/comment-text.ts';
import { type ComparedCommits, type History, revisionsOf } from '../github/history.ts';
import { type EarlierComment, type Publication, publish, readEarlier } from '../github/publish.ts';
import { type Job, openHistory, withHost } from './job.ts';
import { annotate } from './log.ts';

/** What an event asks to have reviewed. */
export interface Change extends Pick<Publication, 'labels' | 'trigger' | 'run' | 'queue'> {
  /** Unknown only for a merge group whose branch does not name a pull request. */
  number: number | undefined;
  /** The pull request's head. */
  commit: string | undefined;
  compare(history: History, checkedOut?: string): Promise<ComparedCommits>;
  trust: Trust;
  /** Whether its code may run. */
  commands: boolean;
  /** GitHub gives this run a token that cannot comment, so that is no cause for a warning. */
  readOnly?: boolean;
}

export interface Outcome extends Presentation {
  review: Review;
}

/** The config may be out of reach, so only the input can ask for a trial period. */
export function stopped(error: unknown, failOn: string | undefined, stage: 'config' | 'github'): Review {
  const gap = { stage, toolset: null, message: explain(error, 'contents: read') };
  return incomplete(gap, failOn === 'never' ? 'never' : 'error');
}

async function examine(
  job: Job,
  change: Change,
  earlier: Promise<EarlierComment>,
): Promise<Outcome & { history: History }> {
  const { history, checkedOut } = await openHistory(job);
  const { trust, commands } = change;
  try {
    const comparison = await change.compare(history, checkedOut);
    const { base, head } = await revisionsOf(history, comparison);
    const afresh = (await earlier).sticky?.state.fresh && !change.queue && { fresh: true, scope: 'all' };
    const overrides = { ...job.inputs.overrides, ...afresh };
    const found = await withHost(job, commands, (host) => runReview({ base, head, overrides, trust }, host));
    const review = { ...found, notices: [...comparison.notices, ...found.notices] };
    if (review.verdict === 'pass') return { review, history };
    const { acceptPhrase } = await import('./accept-phrase.ts');
    return { review, history, acceptWith: await acceptPhrase(base, head, change, process.env) };
  } catch (error) {
    return { review: stopped(error, job.inputs.overrides.failOn, 'github'), history };
  }
}

export async function reviewChange(job: Job, change: Change): Promise<Outcome> {
  const { inputs, github } = job;
  const { number, queue } = change;
  // A shard only fills the cache, and a dry run only estimates.
  const silent = number === undefined || inputs.overrides.shard !== undefined || inputs.overrides.dryRun;
  const thread = silent ? undefined : { github, number, key: inputs.commentKey };
  const reading: Promise<EarlierComment> = thread ? readEarlier(thread) : Promise.resolve({});
  const { history, ...outcome } = await examine(job, change, reading);
  if (!thread) return { ...outcome, commit: change.commit };

  const earlier = await reading;
  const commit = change.commit ?? earlier.sticky?.state.commit ?? '';
  const presentation = { commit, acceptWith: outcome.acceptWith, fullReportUrl: job.url };
  const lines = inputs.lineComments && !queue ? history : undefined;
  const { review, fault } = await publish(outcome.review, {
    ...change,
    ...presentation,
    thread,
    earlier,
    lines,
  });
  if (fault) annotate(change.readOnly ? 'notice' : 'warning', fault);
  return { review, commit: change.commit, acceptWith: outcome.acceptWith };
}
