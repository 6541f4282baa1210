import { context } from '@actions/github';
import * as z from 'zod';
import { whatWouldLand } from '../../github/history.ts';
import { isLabel } from '../../github/label.ts';
import { commitId, type Pull, pullSchema, readMergedPull } from '../../github/pull.ts';
import { type Job, readEvent } from '../job.ts';
import { type Change, type Outcome, reviewChange } from '../review-change.ts';

const eventSchema = z.object({
  action: z.string().optional(),
  label: z.object({ name: z.string() }).optional(),
  sender: z.object({ login: z.string() }).optional(),
  pull_request: pullSchema,
});

/** GitHub gives no secrets to the run of a fork, or to one that Dependabot started. */
export function isOutsider(pull: Pull): boolean {
  return pull.fork || pull.dependabot;
}

function readChange(job: Job): { pull: Pull; change: Omit<Change, 'compare' | 'commands'> } {
  const { action, label, sender, pull_request: pull } = readEvent(eventSchema);
  const replayed = context.runAttempt > 1;
  const change = {
    number: pull.number,
    commit: pull.head,
    labels: replayed ? undefined : pull.labels,
    trigger: { addedBy: action === 'labeled' && isLabel(label?.name) ? sender?.login : undefined, replayed },
    run: job.run,
    trust: { fork: pull.fork, keyless: isOutsider(pull) || context.actor === 'dependabot[bot]' },
  };
  return { pull, change };
}

export function onPullRequest(job: Job): Promise<Outcome> {
  const { pull, change } = readChange(job);
  return reviewChange(job, {
    ...change,
    // The checkout is the test merge, unless the workflow asked for another commit.
    compare: (history, checkedOut) =>
      whatWouldLand(history, pull, [checkedOut, commitId.safeParse(context.sha).data]),
    commands: true,
    readOnly: pull.fork,
  });
}

/** Runs with secrets, on the default branch. An outsider's pull request is only read. */
export function onPullRequestTarget(job: Job): Promise<Outcome> {
  const { pull, change } = readChange(job);
  return reviewChange(job, {
    ...change,
    compare: async (history) => {
      // The event is sent before GitHub has built this commit's test merge.
      const merged = await readMergedPull(job.github, pull.number);
      return whatWouldLand(history, pull, [merged.merge, pull.merge]);
    },
    commands: !isOutsider(pull),
  });
}
