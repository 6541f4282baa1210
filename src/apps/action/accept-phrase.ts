import type { Revision } from '../../host/revision/types.ts';
import type { Env } from '../../host/types.ts';
import { findWorkflowJobs } from '../../read/workflows/find.ts';
import { typesOf, type WorkflowJob } from '../../read/workflows/job.ts';
import { isLabel, LABEL } from '../github/label.ts';
import type { PullRequestChange } from './review-change.ts';

function runsOn(jobs: readonly WorkflowJob[], event: string): boolean {
  return jobs.some(({ events }) => events.has(event));
}

function runsOnLabel(jobs: readonly WorkflowJob[], event: string): boolean {
  return jobs.some((job) => typesOf(job, event)?.includes('labeled'));
}

/** How to accept a finding, with the workflows that the repository has. */
export async function acceptPhrase(
  base: Revision,
  head: Revision,
  change: Pick<PullRequestChange, 'labels' | 'readOnly'>,
  env: Env,
): Promise<string | undefined> {
  // Only `pull_request` takes its workflow from the pull request itself.
  const [{ value: baseJobs }, { value: headJobs }] = await Promise.all([
    findWorkflowJobs(base, env),
    findWorkflowJobs(head, env),
  ]);
  const byLabel = runsOnLabel(headJobs, 'pull_request') || runsOnLabel(baseJobs, 'pull_request_target');
  const getsComment = !change.readOnly || runsOn(baseJobs, 'workflow_run');
  const byComment = getsComment && runsOn(baseJobs, 'issue_comment');
  const addLabel = change.labels?.some(isLabel) ? 'remove and add again' : 'add';
  const ways = [
    ...(byComment ? ['comment `/toolshift accept REASON`'] : []),
    ...(byLabel ? [`${addLabel} the \`${LABEL}\` label`] : []),
  ];
  return ways.join(' or ') || undefined;
}
