import { context } from '@actions/github';
import { GitHub as Octokit } from '@actions/github/lib/utils';
import type * as z from 'zod';
import { createHost } from '../../host/create.ts';
import { findCommit } from '../../host/revision/git.ts';
import type { Host } from '../../host/types.ts';
import { InputError } from '../../model/errors.ts';
import { CLIENT_OPTIONS, connect, type GitHub } from '../github/client.ts';
import { cloneHistory } from '../github/clone-history.ts';
import { repositoryUrl } from '../github/comment-text.ts';
import type { History } from '../github/history.ts';
import { withActionsCache } from './cache.ts';
import { type Inputs, workspace } from './inputs.ts';
import { say } from './log.ts';

/** One run of the Action. */
export interface Job {
  inputs: Inputs;
  github: GitHub;
  run: number | undefined;
  /** Where the job summary is. */
  url: string | undefined;
}

export function openJob(inputs: Inputs): Job {
  const api = new Octokit({ ...CLIENT_OPTIONS, auth: inputs.token });
  const authors = ['github-actions[bot]', ...(inputs.commentAuthor ? [inputs.commentAuthor] : [])];
  const github = connect(api, { repo: context.repo, serverUrl: context.serverUrl }, authors);
  const run = context.runId || undefined;
  return { inputs, github, run, url: run ? `${repositoryUrl(github)}/actions/runs/${run}` : undefined };
}

export function readEvent<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
  const event = schema.safeParse(context.payload);
  if (event.success) return event.data;
  const field = event.error.issues[0]?.path.join('.');
  throw new InputError(
    `The \`${context.eventName}\` event has no valid \`${field}\`.`,
    'Check `GITHUB_EVENT_PATH`.',
  );
}

/** The job's checkout and the commit that it is at. A job without one reads the repository over the API. */
export async function openHistory({
  github,
  inputs,
}: Job): Promise<{ history: History; checkedOut?: string }> {
  const folder = workspace();
  const checkedOut = await findCommit(folder, 'HEAD');
  if (checkedOut) return { history: cloneHistory(github, folder, inputs.token), checkedOut };
  const { apiHistory } = await import('../github/api-history.ts');
  return { history: apiHistory(github) };
}

export function withHost<T>(
  { inputs: { cacheDir } }: Job,
  commands: boolean,
  work: (host: Host) => Promise<T>,
): Promise<T> {
  const host = createHost({ env: process.env, cacheDir: false, commands, progress: say });
  return cacheDir === false ? work(host) : withActionsCache(cacheDir, (cache) => work({ ...host, cache }));
}
