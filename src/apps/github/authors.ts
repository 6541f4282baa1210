import type { Octokit } from '@octokit/rest';
import { isTransient, rateLimitWait } from './retry.ts';

type Requester = Pick<Octokit, 'request' | 'graphql'>;

/** Tells our comments from copies of them, since anyone can paste a marker. */
export interface Authors {
  includes(login: string | undefined): Promise<boolean>;
  /** Takes note of the author of a comment that we have just posted. */
  add(login: string | undefined): void;
}

/** Rethrows an outage. Taken for "no such user", it would hide our own comment, and we would post another. */
function unlessOutage(error: unknown): undefined {
  if (isTransient(error) || rateLimitWait(error) !== undefined) throw error;
  return undefined;
}

/** REST knows a person's token. Only GraphQL knows an App's. */
async function tokenLogin(api: Requester): Promise<string | undefined> {
  const user = await api.request('GET /user').catch(unlessOutage);
  if (user) return user.data.login;
  const reply = await api
    .graphql<{ viewer?: { login: string } } | undefined>('{ viewer { login } }', {
      request: { repeatable: true },
    })
    .catch(unlessOutage);
  return reply?.viewer?.login.replace(/(\[bot\])?$/, '[bot]');
}

export function authorsOf(api: Requester, known: readonly string[]): Authors {
  const logins = new Set(known);
  let own: Promise<string | undefined> | undefined;
  return {
    includes: async (login) => {
      if (login === undefined) return false;
      return logins.has(login) || login === (await (own ??= tokenLogin(api)));
    },
    add: (login) => {
      if (login !== undefined) logins.add(login);
    },
  };
}
