import * as z from 'zod';
import { accessOnMergeGroup } from '../../github/access.ts';
import { commitId, readPull } from '../../github/pull.ts';
import type { ActionRun } from '../action-run.ts';
import { payloadOf } from '../event.ts';
import { reviewChange, type PresentedReview } from '../review-change.ts';

const payloadSchema = z.object({
  merge_group: z.object({ base_sha: commitId, head_sha: commitId, head_ref: z.string().default('') }),
});

/** As in `refs/heads/gh-readonly-queue/main/pr-12-<commit>`. */
const QUEUE_BRANCH = /\/pr-(\d+)-[^/]*$/;

/** A group's base already holds the pull requests ahead of it, so the difference is one pull request. */
export async function onMergeGroup(run: ActionRun): Promise<PresentedReview> {
  const { base_sha: base, head_sha: head, head_ref: ref } = payloadOf(run.event, payloadSchema).merge_group;
  const number = Number(QUEUE_BRANCH.exec(ref)?.[1]) || undefined;
  const pull = number ? await readPull(run.github, number).catch(() => undefined) : undefined;
  const message = `This review is from the merge queue, where the pull request follows \`${base.slice(0, 7)}\`.`;
  return reviewChange(run, {
    number,
    commit: pull?.head,
    labels: pull?.labels,
    trigger: {},
    queue: true,
    compare: async () => ({ base, head, notices: [{ message, prominent: true }] }),
    access: accessOnMergeGroup(pull),
  });
}
