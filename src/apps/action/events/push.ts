import { context } from '@actions/github';
import { warmCache } from '../../../review/warm.ts';
import { commitId } from '../../github/pull.ts';
import { type Job, openHistory, withHost } from '../job.ts';
import { annotate, say } from '../log.ts';

/** What a pull request caches, only it can read. What its base branch caches, all can. */
export async function onPush(job: Job): Promise<undefined> {
  if (context.payload.deleted) return;
  const { history, checkedOut } = await openHistory(job);
  const head = await history.revision(checkedOut ?? commitId.parse(context.sha));
  const log = await withHost(job, true, (host) => warmCache({ head, overrides: job.inputs.overrides }, host));
  for (const gap of log.gaps) annotate('warning', `The cache is not complete. ${gap.message}`, gap);
  say('A push only fills the cache. Reviews run on `pull_request` and `merge_group`.');
}
