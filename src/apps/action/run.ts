import { getInput } from '@actions/core';
import { context } from '@actions/github';
import { InputError, messageOf } from '../../model/errors.ts';
import { exitCode } from '../../model/verdict.ts';
import { deliver } from './deliver.ts';
import { onIssueComment } from './events/issue-comment.ts';
import { onMergeGroup } from './events/merge-group.ts';
import { onPullRequest, onPullRequestTarget } from './events/pull-request.ts';
import { onPush } from './events/push.ts';
import { onWorkflowRun } from './events/workflow-run.ts';
import { readInputs } from './inputs.ts';
import { type Job, openJob } from './job.ts';
import { annotate } from './log.ts';
import { type Outcome, stopped } from './review-change.ts';

/** A handler gives nothing when its event calls for no review. */
const HANDLERS = new Map<string, (job: Job) => Promise<Outcome | undefined>>([
  ['pull_request', onPullRequest],
  ['pull_request_target', onPullRequestTarget],
  ['merge_group', onMergeGroup],
  ['workflow_run', onWorkflowRun],
  ['issue_comment', onIssueComment],
  ['push', onPush],
]);

const WITHOUT_REVIEW = new Set(['issue_comment', 'push']);

async function handle(): Promise<{ outcome: Outcome | undefined; job?: Job }> {
  let job: Job | undefined;
  try {
    const handler = HANDLERS.get(context.eventName);
    if (!handler) {
      const remedy = 'Run it on `pull_request` and `merge_group`, or use the `toolshift` command.';
      throw new InputError(`Toolshift has nothing to review on \`${context.eventName}\`.`, remedy);
    }
    job = openJob(readInputs());
    return { outcome: await handler(job), job };
  } catch (error) {
    if (WITHOUT_REVIEW.has(context.eventName)) throw error;
    return { outcome: { review: stopped(error, getInput('fail-on'), job ? 'github' : 'config') }, job };
  }
}

/** Gives the exit code. */
export async function runAction(): Promise<number> {
  try {
    const { outcome, job } = await handle();
    if (!outcome) return 0;
    await deliver(outcome, job);
    return exitCode(outcome.review);
  } catch (error) {
    annotate('error', `Toolshift could not finish: ${messageOf(error)}`);
    return 2;
  }
}
