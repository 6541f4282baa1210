import { parse } from 'yaml';
import * as z from 'zod';
import type { Revision } from '../../host/revision/types.ts';
import { isLabel, LABEL } from '../github/label.ts';
import type { Change } from './review-change.ts';

const names = z.union([z.string().transform((name) => [name]), z.array(z.string())]);

const workflowSchema = z.object({
  on: z.union([
    names.transform((events) => Object.fromEntries(events.map((event) => [event, null]))),
    z.record(z.string(), z.object({ types: names.optional() }).nullable().catch(null)),
  ]),
  jobs: z.record(
    z.string(),
    z.object({
      uses: z.string().optional(),
      steps: z.array(z.object({ uses: z.string().optional() })).default([]),
    }),
  ),
});

type Events = z.output<typeof workflowSchema>['on'];

function isToolshift(uses: string | undefined): boolean {
  const own = process.env.GITHUB_ACTION_REPOSITORY;
  return /toolshift/i.test(uses ?? '') || (own ? uses?.startsWith(`${own}@`) === true : uses === './');
}

/** The events of each workflow that runs Toolshift. */
async function installed(revision: Revision): Promise<Events[]> {
  const paths = [...revision.files.keys()].filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path));
  const found = await Promise.allSettled(
    paths.map(async (path) => workflowSchema.parse(parse(await revision.read(path), { logLevel: 'error' }))),
  );
  return found
    .flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []))
    .filter(({ jobs }) =>
      Object.values(jobs).some((job) => [job, ...job.steps].some(({ uses }) => isToolshift(uses))),
    )
    .map(({ on }) => on);
}

/** How to accept a finding, with the workflows that the repository has. */
export async function acceptPhrase(
  base: Revision,
  head: Revision,
  change: Change,
): Promise<string | undefined> {
  // Only `pull_request` takes its workflow from the pull request itself.
  const [merged, proposed] = await Promise.all([installed(base), installed(head)]);
  const byLabel =
    proposed.some((on) => on.pull_request?.types?.includes('labeled')) ||
    merged.some((on) => on.pull_request_target?.types?.includes('labeled'));
  const commented = !change.readOnly || merged.some((on) => 'workflow_run' in on);
  const byComment = commented && merged.some((on) => 'issue_comment' in on);
  const ways = [
    ...(byComment ? ['comment `/toolshift accept REASON`'] : []),
    ...(byLabel
      ? [`${change.labels?.some(isLabel) ? 'remove and add again' : 'add'} the \`${LABEL}\` label`]
      : []),
  ];
  return ways.join(' or ') || undefined;
}
