import type { Revision, RevisionRange } from '../../host/revision/types.ts';
import type { Notice } from '../../model/remarks.ts';
import type { GitHub } from './client.ts';
import { commitId, type Pull } from './pull.ts';

/** A repository's commits, from a clone or over the API. */
export interface History {
  /** Empty for a commit that the repository does not have. */
  parents(commit: string): Promise<string[]>;
  mergeBase(base: string, head: string): Promise<string>;
  messages(base: string, head: string): Promise<string[]>;
  revision(commit: string): Promise<Revision>;
}

export interface ComparedCommits {
  base: string;
  head: string;
  notices: Notice[];
}

/** Asks the API, so that a shallow clone need not fetch its history. */
export async function askMergeBase({ api, repo }: GitHub, base: string, head: string): Promise<string> {
  const basehead = `${base}...${head}`;
  const { data } = await api.rest.repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 });
  return commitId.parse(data.merge_base_commit.sha);
}

/** They only decide how a break is shown, so a request that fails gives none. */
export async function askMessages({ api, repo }: GitHub, base: string, head: string): Promise<string[]> {
  try {
    const { data } = await api.rest.repos.compareCommitsWithBasehead({
      ...repo,
      basehead: `${base}...${head}`,
    });
    return data.commits.map(({ commit }) => commit.message);
  } catch {
    return [];
  }
}

/**
 * The test merge and its first parent. `pull.base` will not do: it can be older than that parent, and the
 * pull request would be blamed for other people's merges. `merges` are commits that may be the test merge.
 */
export async function commitsToCompare(
  history: History,
  pull: Pull,
  merges: readonly (string | undefined)[],
): Promise<ComparedCommits> {
  for (const merge of new Set(merges)) {
    if (merge === undefined || merge === pull.head) continue;
    const [base, merged] = await history.parents(merge);
    if (base && merged === pull.head) return { base, head: merge, notices: [] };
  }
  const base = await history.mergeBase(pull.base, pull.head);
  const message =
    'GitHub has no test merge for this commit, so it was compared with the commit that it branched from.';
  return { base, head: pull.head, notices: pull.open ? [{ message }] : [] };
}

export async function revisionsOf(history: History, commits: ComparedCommits): Promise<RevisionRange> {
  const [base, head] = await Promise.all([history.revision(commits.base), history.revision(commits.head)]);
  return { base, head, messages: () => history.messages(commits.base, commits.head) };
}
