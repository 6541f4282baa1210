import type { GitHub as ActionsOctokit } from '@actions/github/lib/utils';
import { messageOf } from '../../model/errors.ts';
import { clipped } from '../../model/text/phrases.ts';
import { type Authors, authorsOf } from './authors.ts';
import { isTransient, rateLimitWait, retryRequests, statusOf } from './retry.ts';

type Api = InstanceType<typeof ActionsOctokit>;

/** One repository on github.com or on an Enterprise Server. */
export interface GitHub {
  api: Api;
  repo: { owner: string; repo: string };
  /** As in `https://github.com`. */
  serverUrl: string;
  authors: Authors;
}

const MAX_REASON_LENGTH = 200;
const TRAILING_DOCS_LINK = / - https?:\S+$/;

const silent = (): void => {};

/** Octokit's log is off, since the runner could read a logged reply as a workflow command. */
export const CLIENT_OPTIONS = {
  userAgent: 'toolshift',
  log: { debug: silent, info: silent, warn: silent, error: silent },
};

/** `knownAuthors` are the logins that Toolshift comments as, besides the token's own. */
export function connect(
  api: Api,
  place: Pick<GitHub, 'repo' | 'serverUrl'>,
  knownAuthors: readonly string[],
): GitHub {
  api.hook.before('request', (options) => {
    // Later versions leave `merge_commit_sha` out of pull requests.
    options.headers['x-github-api-version'] = '2022-11-28';
  });
  retryRequests(api);
  return { api, ...place, authors: authorsOf(api, knownAuthors) };
}

/** The token may not do this, or the thing is not there. GitHub answers either for a private repository. */
export function isRefusal(error: unknown): boolean {
  return [403, 404].includes(statusOf(error) ?? 0) && rateLimitWait(error) === undefined;
}

/** Why a request failed, and what to do. `permission` is the one that the request needs. */
export function explain(error: unknown, permission: string): string {
  const status = statusOf(error);
  if (status === undefined) return messageOf(error);
  if (rateLimitWait(error) !== undefined) return "GitHub's rate limit is used up. Try again after it resets.";
  const reason = clipped(messageOf(error).replace(TRAILING_DOCS_LINK, ''), MAX_REASON_LENGTH);
  if (isTransient(error)) return `GitHub is not answering (${reason}). Try again.`;
  if (status === 401) return `GitHub refused the token (${reason}). Give a valid one.`;
  const remedy = isRefusal(error) ? ` The token needs \`${permission}\`.` : '';
  return `GitHub answered ${status} (${reason}).${remedy}`;
}
