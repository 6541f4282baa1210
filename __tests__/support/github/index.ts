import { afterEach, expect } from '@jest/globals';
import type { Files } from '../repository.ts';
import { eventsOf } from './events.ts';
import { type Event, runStep, type Step } from './runner.ts';
import { serve, type Token } from './server.ts';
import { ACTIONS, createSite, openPull, type PullOptions, type PullRequest } from './site.ts';

export type StandIn = Awaited<ReturnType<typeof standInGitHub>>;

const WRITE = ['contents:read', 'pull-requests:write', 'actions:write'];
export const READ_ONLY = ['contents:read', 'pull-requests:read'];

const servers: Awaited<ReturnType<typeof serve>>[] = [];
afterEach(() => {
  const used = servers.splice(0);
  used.forEach((server) => server.close());
  expect(used.flatMap(({ violations }) => violations)).toEqual([]);
});

/** A GitHub on loopback with one repository. A test fails if it sends a request that GitHub would call invalid. */
export async function standInGitHub(files: Files) {
  const site = createSite(files);
  const server = await serve(site);
  servers.push(server);
  const token = ({ login = ACTIONS, permissions = WRITE }: Partial<Token>) =>
    server.issue({ login, permissions });
  return {
    ...site,
    server,
    token,
    on: eventsOf(site),
    open: (changed: Files, options: PullOptions = {}) => {
      const pull = openPull(site.origin, site.pulls.size + 1, changed, options);
      site.pulls.set(pull.number, pull);
      return pull;
    },
    run: (event: Event, step: Step & Partial<Token> = {}) =>
      runStep(site, server.url, token(event.fromFork ? { permissions: READ_ONLY } : step), event, step),
  };
}

/** The visible text of each comment that `login` has on the pull request. */
export function commentsBy(pull: PullRequest, login = ACTIONS) {
  return pull.comments
    .filter(({ user }) => user.login === login)
    .map(({ body }) => body.replace(/^<!--.*-->\n/, ''));
}
