import { parsePatch } from 'diff';
import { execFileSync } from 'node:child_process';
import type { LineComment, PullRequest, Site } from './site.ts';

export interface Request {
  site: Site;
  login: string;
  params: Record<string, string>;
  query: Record<string, string>;
  body: { body: string; content: string; event: string; commit_id: string; comments?: LineComment[] };
}

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

function found<T>(value: T | undefined) {
  if (value === undefined) throw new Refusal(404, 'Not Found');
  return value;
}

function fitting(body: string) {
  if (body.length > 65_536) throw new Refusal(422, 'Body is too long (maximum is 65536 characters)');
  return body;
}

function gitBytes({ origin }: Site, ...args: string[]) {
  try {
    return execFileSync('git', args, { cwd: origin.path, stdio: 'pipe', maxBuffer: Infinity });
  } catch {
    throw new Refusal(404, 'Not Found');
  }
}

const git = (site: Site, ...args: string[]) =>
  gitBytes(site, ...args)
    .toString()
    .trim();
const pullOf = ({ site, params }: Request) =>
  found(site.pulls.get(Number(params.pull_number ?? params.issue_number)));

const statusOf = ({ running }: Site, run: number) => (running.has(run) ? 'in_progress' : 'completed');

function locate({ site, params }: Request, kind: 'comments' | 'lineComments') {
  const has = ({ id }: { id: number }) => id === Number(params.comment_id);
  const list = found([...site.pulls.values()].find((pull) => pull[kind].some(has)))[kind];
  return { comment: found(list.find(has)), remove: () => void list.splice(list.findIndex(has), 1) };
}

function filesOf(site: Site, pull: PullRequest) {
  const range = `${pull.into}...${pull.head}`;
  const names = git(site, 'diff', '--name-only', '-z', range).split('\0').filter(Boolean);
  return names.slice(0, site.caps.files).map((filename) => {
    const diff = git(site, 'diff', range, '--', filename);
    return { filename, patch: diff.slice(diff.indexOf('\n@@') + 1) };
  });
}

function createReview(request: Request) {
  const { site, login, body } = request;
  const pull = pullOf(request);
  const files = filesOf(site, pull);
  const comments = body.comments ?? [];
  for (const { path, line, start_line: start = line } of comments) {
    const hunks = parsePatch(files.find(({ filename }) => filename === path)?.patch ?? '')[0]?.hunks ?? [];
    const shown = hunks.some(({ newStart, newLines }) => start >= newStart && line < newStart + newLines);
    if (!shown || body.commit_id !== pull.head) throw new Refusal(422, 'Line could not be resolved');
  }
  pull.lineComments.push(
    ...comments.map((each) => ({ ...each, ...site.comment(login, fitting(each.body)) })),
  );
  pull.reviews.push({ event: body.event, body: fitting(body.body), commit_id: body.commit_id });
  return { id: site.nextId() };
}

function getTree({ site, params, query }: Request) {
  const listing = git(
    site,
    'ls-tree',
    '--long',
    '-z',
    ...(query.recursive ? ['-r', '-t'] : []),
    params.tree_sha!,
  );
  const tree = Array.from(
    listing.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)/g),
    ([, mode, type, sha, size, path]) => ({
      mode,
      type,
      sha,
      path,
      size: Number(size) || undefined,
    }),
  );
  const truncated = Boolean(query.recursive) && tree.length > site.caps.tree;
  return { truncated, tree: truncated ? tree.slice(0, site.caps.tree) : tree };
}

/** For each operation, the permission that it needs and its answer. A list is paged, and nothing is a 204. */
export const ROUTES: Record<string, [string | null, (request: Request) => unknown]> = {
  'users/get-authenticated': [
    null,
    ({ login }) => {
      if (login.endsWith('[bot]')) throw new Refusal(403, 'Resource not accessible by integration');
      return { login };
    },
  ],
  'repos/get-collaborator-permission-level': [
    null,
    ({ site, params }) => ({ permission: site.roles.get(params.username!) ?? 'none' }),
  ],
  'issues/list-comments': ['pull-requests:read', (request) => pullOf(request).comments],
  'issues/list-events': ['pull-requests:read', (request) => pullOf(request).events],
  'issues/create-comment': [
    'pull-requests:write',
    (request) => {
      const comment = request.site.comment(request.login, fitting(request.body.body));
      pullOf(request).comments.push(comment);
      return comment;
    },
  ],
  'issues/update-comment': [
    'pull-requests:write',
    (request) =>
      Object.assign(locate(request, 'comments').comment, {
        body: fitting(request.body.body),
        updated_at: request.site.now(),
      }),
  ],
  'issues/remove-label': [
    'pull-requests:write',
    (request) => {
      const { labels } = pullOf(request);
      const name = found(labels.find((label) => label === decodeURIComponent(request.params.name!)));
      labels.splice(labels.indexOf(name), 1);
      return labels.map((label) => ({ name: label }));
    },
  ],
  'issues/delete-comment': ['pull-requests:write', (request) => locate(request, 'comments').remove()],
  'reactions/create-for-issue-comment': [
    'pull-requests:write',
    ({ site, body }) => ({ id: site.reactions.push(body.content) }),
  ],
  'pulls/get': ['pull-requests:read', (request) => pullOf(request).json()],
  'pulls/list': [
    'pull-requests:read',
    ({ site, query }) =>
      [...site.pulls.values()]
        .filter(({ label }) => label === (query.head ?? label))
        .map((pull) => pull.json()),
  ],
  'pulls/list-files': ['pull-requests:read', (request) => filesOf(request.site, pullOf(request))],
  'pulls/list-review-comments': ['pull-requests:read', (request) => pullOf(request).lineComments],
  'pulls/delete-review-comment': [
    'pull-requests:write',
    (request) => locate(request, 'lineComments').remove(),
  ],
  'pulls/create-review': ['pull-requests:write', createReview],
  'repos/compare-commits': [
    'contents:read',
    ({ site, params }) => ({
      merge_base_commit: { sha: git(site, 'merge-base', params.base!, params.head!) },
      commits: git(site, 'log', '-z', '--reverse', '--format=%B', `${params.base}..${params.head}`)
        .split('\0')
        .filter(Boolean)
        .map((message) => ({ commit: { message } })),
    }),
  ],
  'repos/download-tarball-archive': [
    'contents:read',
    ({ site, params }) => gitBytes(site, 'archive', '--format=tar.gz', '--prefix=acme-shop/', params.ref!),
  ],
  'git/get-commit': [
    'contents:read',
    ({ site, params }) => ({
      parents: git(site, 'rev-parse', `${params.commit_sha}^@`)
        .split('\n')
        .map((sha) => ({ sha })),
    }),
  ],
  'git/get-tree': ['contents:read', getTree],
  'git/get-blob': [
    'contents:read',
    ({ site, params }) => ({
      content: gitBytes(site, 'cat-file', 'blob', params.file_sha!).toString('base64'),
    }),
  ],
  'actions/get-workflow-run': [
    'actions:read',
    ({ site, params }) => ({ status: statusOf(site, Number(params.run_id)) }),
  ],
  'actions/list-workflow-runs-for-repo': [
    'actions:read',
    ({ site, query }) => ({
      workflow_runs: site.runs
        .filter(({ head_sha }) => head_sha === query.head_sha)
        .map((run) => ({ ...run, status: statusOf(site, run.id) }))
        .toReversed(),
    }),
  ],
  'actions/re-run-workflow': [
    'actions:write',
    ({ site, params }) => {
      if (site.running.has(Number(params.run_id))) throw new Refusal(403, 'This workflow is already running');
      site.reruns.push(Number(params.run_id));
      return {};
    },
  ],
};
