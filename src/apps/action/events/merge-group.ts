import * as z from 'zod';
import { commitId, readPull } from '../../github/pull.ts';
import { type Job, readEvent } from '../job.ts';
import { type Outcome, reviewChange } from '../review-change.ts';

const eventSchema = z.object({
  merge_group: z.object({ base_sha: commitId, head_sha: commitId, head_ref: z.string().default('') }),
});

/** A group's base already holds the pull requests ahead of it, so the difference is one pull request. */
export async function onMergeGroup(job: Job): Promise<Outcome> {
  const { base_sha: base, head_sha: head, head_ref: ref } = readEvent(eventSchema).merge_group;
  // As in `refs/heads/gh-readonly-queue/main/pr-12-<commit>`.
  const number = Number(/\/pr-(\d+)-[^/]*$/.exec(ref)?.[1]) || undefined;
  const pull = number ? await readPull(job.github, number).catch(() => undefined) : undefined;
  const message = `This review is from the merge queue, where the pull request follows \`${base.slice(0, 7)}\`.`;
  return reviewChange(job, {
    number,
    commit: pull?.head,
    labels: pull?.labels,
    trigger: {},
    queue: true,
    compare: async () => ({ base, head, notices: [{ message, prominent: true }] }),
    // The queue runs every workflow of an approved pull request with secrets, a fork's too.
    trust: { fork: pull?.fork ?? false, keyless: false },
    commands: true,
  });
}
