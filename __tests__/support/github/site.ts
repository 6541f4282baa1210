import { type Files, gitSteps, repository } from '../repository.ts';

export const REPOSITORY = 'acme/shop';
export const ACTIONS = 'github-actions[bot]';

export interface Comment {
  id: number;
  body: string;
  user: { login: string; type: string };
  created_at: string;
  updated_at: string;
}

export interface LineComment extends Comment {
  path: string;
  line: number;
  start_line?: number;
  in_reply_to_id?: number;
}

export interface PullOptions {
  /** The branch to merge into. */
  into?: string;
  fork?: boolean;
  author?: string;
}

export type Site = ReturnType<typeof createSite>;
export type PullRequest = ReturnType<typeof openPull>;

/** What GitHub knows of one repository: real commits, and the pull requests and people around them. */
export function createSite(files: Files) {
  let ticks = 0;
  const site = {
    origin: repository(files),
    pulls: new Map<number, PullRequest>(),
    roles: new Map([
      ['maintainer', 'write'],
      ['triager', 'read'],
    ]),
    /** The runs that were asked to start again. */
    reruns: [] as number[],
    running: new Set<number>(),
    /** The runs that pull requests have started. */
    runs: [] as { id: number; event: string; head_sha: string; workflow_id: number }[],
    reactions: [] as string[],
    /** The most entries of a recursive tree, and the most files that a pull request lists. */
    caps: { tree: 100_000, files: 3_000 },
    nextId: () => ++ticks,
    now: () => new Date(Date.UTC(2026, 0, 1, 0, 0, ++ticks)).toISOString(),
    comment: (login: string, body: string): Comment => {
      const [at, type] = [site.now(), login.endsWith('[bot]') ? 'Bot' : 'User'];
      return { id: site.nextId(), body, user: { login, type }, created_at: at, updated_at: at };
    },
    /** Someone else's change lands on `main`. */
    land: (changed: Files) => {
      site.origin.git('switch', 'main');
      return site.origin.commit(changed);
    },
  };
  site.origin.git('config', 'uploadpack.allowFilter', 'true');
  return site;
}

export function openPull(
  origin: ReturnType<typeof repository>,
  number: number,
  changed: Files,
  { into = 'main', fork = false, author = 'contributor' }: PullOptions,
) {
  const { git, commit } = origin;
  const branch = `change-${number}`;
  const owner = fork ? author : 'acme';
  const base = gitSteps(origin.path, [
    ['branch', branch, into],
    ['rev-parse', into],
  ]);
  const pull = {
    number,
    into,
    branch,
    fork,
    author,
    label: `${owner}:${branch}`,
    headRepository: { full_name: `${owner}/shop` },
    /** As on GitHub, this stays behind when the base branch moves on. */
    base,
    head: '',
    /** Null while there is a conflict. */
    merge: null as string | null,
    labels: [] as string[],
    events: [] as object[],
    comments: [] as Comment[],
    lineComments: [] as LineComment[],
    reviews: [] as { event: string; body: string; commit_id: string }[],
    /** Merges the head into `onto`, as the test merge and the merge queue do. */
    mergeInto: (onto: string, ref: string) => {
      try {
        return gitSteps(origin.path, [
          ['switch', '--detach', onto],
          ['merge', '--no-ff', '--message', `Merge into ${ref}`, branch],
          ['update-ref', ref, 'HEAD'],
          ['rev-parse', 'HEAD'],
        ]);
      } catch {
        git('merge', '--abort');
        return null;
      }
    },
    push: (files: Files, message = 'Change') => {
      git('switch', branch);
      pull.head = commit(files, message);
      pull.merge = pull.mergeInto(into, `refs/pull/${number}/merge`);
    },
    json: () => ({
      number,
      state: 'open',
      user: { login: author },
      labels: pull.labels.map((name) => ({ name })),
      mergeable: pull.merge !== null,
      merge_commit_sha: pull.merge,
      base: { ref: into, sha: pull.base, repo: { full_name: REPOSITORY } },
      head: { ref: branch, sha: pull.head, repo: pull.headRepository },
    }),
  };
  pull.push(changed);
  return pull;
}
