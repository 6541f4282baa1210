import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { GitHub } from './client.ts';
import { backoff } from './retry.ts';

/** Commit ids are passed to git, so their form is checked. */
export const commitId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

const MAX_MERGE_POLLS = 4;

const side = z.object({
  sha: commitId,
  repo: z.object({ full_name: z.string().optional(), fork: z.boolean().optional() }).nullish(),
});

/** A pull request as events and the API both give it. */
export const pullSchema = z
  .object({
    number: z.number(),
    state: z.string().default('open'),
    user: z.object({ login: z.string() }).nullish(),
    labels: z.array(z.object({ name: z.string() })).default([]),
    mergeable: z.boolean().nullish(),
    merge_commit_sha: z.string().nullish(),
    base: side,
    head: side,
  })
  .transform(({ base, head, ...pull }) => ({
    number: pull.number,
    open: pull.state === 'open',
    base: base.sha,
    head: head.sha,
    merge: commitId.safeParse(pull.merge_commit_sha).data,
    /** GitHub has yet to build the test merge. */
    merging: pull.state === 'open' && pull.mergeable === null,
    labels: pull.labels.map(({ name }) => name),
    // `repo` is null once a fork is deleted. Its `fork` field is the last resort, as the base may be a fork too.
    fork:
      head.repo === null ||
      (base.repo ? head.repo?.full_name !== base.repo.full_name : head.repo?.fork === true),
    dependabot: pull.user?.login === 'dependabot[bot]',
  }));

export type Pull = z.output<typeof pullSchema>;

export async function readPull({ api, repo }: GitHub, number: number): Promise<Pull> {
  return pullSchema.parse((await api.rest.pulls.get({ ...repo, pull_number: number })).data);
}

/** Waits a few seconds for the test merge, which GitHub builds on demand. */
export async function readMergedPull(github: GitHub, number: number): Promise<Pull> {
  for (let attempt = 1; ; attempt++) {
    const pull = await readPull(github, number);
    if (!pull.merging || attempt === MAX_MERGE_POLLS) return pull;
    await sleep(backoff(attempt));
  }
}

/** The open pull request whose head is `commit`. `branch` is `OWNER:BRANCH`, and narrows the search. */
export async function findPull(
  { api, repo }: GitHub,
  commit: string,
  branch?: string,
): Promise<number | undefined> {
  const open = await api.paginate(api.rest.pulls.list, {
    ...repo,
    state: 'open',
    head: branch,
    per_page: 100,
  });
  return open.find(({ head }) => head.sha === commit)?.number;
}
