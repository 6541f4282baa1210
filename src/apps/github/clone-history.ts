import pLimit from 'p-limit';
import { git, gitBytes } from '../../host/revision/git-command.ts';
import { commitMessages, findCommit, gitRevision } from '../../host/revision/git.ts';
import type { Env } from '../../host/types.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import { clipped } from '../../model/text/phrases.ts';
import type { GitHub } from './client.ts';
import { askMergeBase, askMessages, type History } from './history.ts';

/** In the environment, the token reaches neither the clone's config nor the process list. */
function credentials(serverUrl: string, token: string): Env {
  const key = `http.${new URL(serverUrl).origin}/.extraheader`;
  return {
    GIT_CONFIG_COUNT: '2',
    // An empty value drops a header that the checkout kept. GitHub refuses a request with two.
    GIT_CONFIG_KEY_0: key,
    GIT_CONFIG_VALUE_0: '',
    GIT_CONFIG_KEY_1: key,
    GIT_CONFIG_VALUE_1: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
  };
}

/** Reads the job's checkout, and fetches what it lacks as objects only: the working tree is never touched. */
export function cloneHistory(github: GitHub, folder: string, token: string): History {
  // Two fetches at once would compete for the lock on .git/shallow.
  const inTurn = pLimit(1);
  const isShallow = async (): Promise<boolean> =>
    (await git(folder, ['rev-parse', '--is-shallow-repository'])) === 'true';

  async function fetch(commit: string, ids: string[], options: string[]): Promise<void> {
    const args = [
      'fetch',
      // So that the work on a large pack is not taken for silence.
      '--progress',
      '--no-tags',
      '--no-recurse-submodules',
      '--no-auto-gc',
      '--stdin',
      ...options,
      'origin',
    ];
    const input = `${ids.join('\n')}\n`;
    const attempt = (env?: Env): Promise<unknown> => inTurn(() => gitBytes(folder, args, { input, env }));
    try {
      // After `persist-credentials: false` the checkout has no credentials of its own.
      await attempt().catch(() => attempt(credentials(github.serverUrl, token)));
    } catch (error) {
      throw new InputError(
        `Commit \`${commit.slice(0, 7)}\` could not be fetched (${clipped(messageOf(error), 200)}).`,
        'Give the job `contents: read`, or check out with `fetch-depth: 0`.',
      );
    }
  }

  async function ensureCommit(commit: string): Promise<void> {
    if (await findCommit(folder, commit)) return;
    // A depth would cut the history of a full clone, which later steps of the job may need.
    await fetch(commit, [commit], (await isShallow()) ? ['--depth=1'] : []);
  }

  /** A sparse checkout lacks the files outside it, and git would fetch those one at a time. */
  async function ensureFiles(commit: string): Promise<void> {
    if ((await git(folder, ['config', '--default=false', 'remote.origin.promisor'])) !== 'true') return;
    const objects = await git(folder, ['rev-list', '--objects', '--missing=print', '--no-walk', commit]);
    const missing = objects.match(/(?<=^\?)\w+$/gm);
    if (missing) await fetch(commit, missing, []);
  }

  return {
    parents: async (commit) => {
      try {
        await ensureCommit(commit);
      } catch {
        // GitHub drops a test merge when it builds the next.
        return [];
      }
      // At depth 1 git knows of no parents, but the commit's own text still names them.
      const [header = ''] = (await git(folder, ['cat-file', 'commit', commit])).split('\n\n');
      return header.match(/(?<=^parent )\w+$/gm) ?? [];
    },
    mergeBase: async (base, head) => {
      if (await isShallow()) {
        const known = await askMergeBase(github, base, head).catch(() => undefined);
        if (known) return known;
        await fetch(base, [base, head], ['--unshallow']);
      }
      await Promise.all([ensureCommit(base), ensureCommit(head)]);
      return git(folder, ['merge-base', base, head]);
    },
    messages: async (base, head) =>
      (await isShallow()) ? askMessages(github, base, head) : commitMessages(folder, base, head),
    revision: async (commit) => {
      await ensureCommit(commit);
      await ensureFiles(commit);
      return gitRevision(folder, commit);
    },
  };
}
