import * as z from 'zod';
import { commitsToCompare } from '../../github/history.ts';
import { isLabel } from '../../github/label.ts';
import { commitId, type Pull, pullSchema, readMergedPull } from '../../github/pull.ts';
import type { ActionRun } from '../action-run.ts';
import { payloadOf } from '../event.ts';
import { type PullRequestChange, type PresentedReview, reviewChange } from '../review-change.ts';

const payloadSchema = z.object({
  action: z.string().optional(),
  label: z.object({ name: z.string() }).optional(),
  sender: z.object({ login: z.string() }).optional(),
  pull_request: pullSchema,
});

/** An outsider is a fork or Dependabot: GitHub gives their runs no secrets. */
export function isOutsider(pull: Pull): boolean {
  return pull.fork || pull.dependabot;
}

function readChange(run: ActionRun): { pull: Pull; change: Omit<PullRequestChange, 'compare' | 'commands'> } {
  const { action, label, sender, pull_request: pull } = payloadOf(run.event, payloadSchema);
  const { replayed, actor } = run.event;
  const change = {
    number: pull.number,
    commit: pull.head,
    labels: replayed ? undefined : pull.labels,
    trigger: { addedBy: action === 'labeled' && isLabel(label?.name) ? sender?.login : undefined, replayed },
    run: run.id,
    trust: { fork: pull.fork, keyless: isOutsider(pull) || actor === 'dependabot[bot]' },
  };
  return { pull, change };
}

export function onPullRequest(run: ActionRun): Promise<PresentedReview> {
  const { pull, change } = readChange(run);
  return reviewChange(run, {
    ...change,
    // The checkout is the test merge, unless the workflow asked for another commit.
    compare: (history, checkedOut) =>
      commitsToCompare(history, pull, [checkedOut, commitId.safeParse(run.event.commit).data]),
    commands: true,
    readOnly: pull.fork,
  });
}

/** Runs with secrets, on the default branch. An outsider's pull request is only read. */
export function onPullRequestTarget(run: ActionRun): Promise<PresentedReview> {
  const { pull, change } = readChange(run);
  return reviewChange(run, {
    ...change,
    compare: async (history) => {
      // The event is sent before GitHub has built this commit's test merge.
      const merged = await readMergedPull(run.github, pull.number);
      return commitsToCompare(history, pull, [merged.merge, pull.merge]);
    },
    commands: !isOutsider(pull),
  });
}
