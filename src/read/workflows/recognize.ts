import type { Env } from '../../host/types.ts';
import type { JsonObject } from '../../model/json.ts';
import { textOf } from './job.ts';

const TOOLSHIFT = /\btoolshift\b/i;
const RUNS_COMMAND = /\btoolshift(@\S+)? +(review|test|lint)\b/;
const LOCAL_ACTION = './';

/**
 * What `uses:` calls the Action that is running now, without its ref. Undefined for the command, since the runner
 * sets `INPUT_*` for an action only. It names no repository for an action of the checkout itself.
 */
export function runningAction(env: Env): string | undefined {
  if (env['INPUT_GITHUB-TOKEN'] === undefined) return undefined;
  return env.GITHUB_ACTION_REPOSITORY?.toLowerCase() || LOCAL_ACTION;
}

/** False only if `toolshiftStep` can find nothing in the workflow, which then need not be parsed. */
export function mayUseToolshift(text: string, running: string | undefined): boolean {
  return TOOLSHIFT.test(text) || (running !== undefined && text.toLowerCase().includes(running));
}

/** The step that runs the Action, going by what it uses. A copy may have any name, and then the job's id tells. */
export function toolshiftStep(
  jobId: string,
  steps: readonly JsonObject[],
  running: string | undefined,
): JsonObject | undefined {
  const actionOf = (step: JsonObject): string => textOf(step.uses).replace(/@.*/, '').toLowerCase();
  const named = steps.find((step) => TOOLSHIFT.test(actionOf(step)) || actionOf(step) === running);
  if (named || !TOOLSHIFT.test(jobId)) return named;
  // In a job that runs the command, the actions only set things up.
  if (steps.some(({ run }) => RUNS_COMMAND.test(textOf(run)))) return undefined;
  return steps.findLast((step) => actionOf(step) !== '' && !actionOf(step).startsWith('actions/'));
}
