import pLimit from 'p-limit';
import { decode, missingFile } from '../../host/revision/decode.ts';
import { byMode, readLinks, withLinks } from '../../host/revision/links.ts';
import { hasExtension } from '../../host/revision/search.ts';
import type { Revision } from '../../host/revision/types.ts';
import { InputError } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import { cached } from '../../model/memo.ts';
import { type Blobs, blobsOf } from './blobs.ts';
import type { GitHub } from './client.ts';
import { askMergeBase, askMessages, type History } from './history.ts';
import { statusOf } from './retry.ts';

const PARALLEL_REQUESTS = 8;
const PARALLEL_READS = 16;

interface TreeFile {
  mode: string;
  path: string;
  id: string;
  size: number;
}

/** The files, links and submodules under a tree, or under a commit's tree. */
type ListTree = (id: string) => Promise<TreeFile[]>;

/** Two revisions share most of their subtrees, so each is asked for once. */
function treeLister({ api, repo }: GitHub): ListTree {
  const known = new Map<string, Promise<TreeFile[]>>();
  const limit = pLimit(PARALLEL_REQUESTS);

  async function fetchTree(id: string): Promise<TreeFile[]> {
    const whole = await limit(() => api.rest.git.getTree({ ...repo, tree_sha: id, recursive: 'true' }));
    // GitHub cuts a listing at 100,000 entries. Then we take one level, and each folder by itself.
    const { data } = whole.data.truncated
      ? await limit(() => api.rest.git.getTree({ ...repo, tree_sha: id }))
      : whole;
    if (data.truncated)
      throw new InputError('A folder holds more files than GitHub will list.', 'Review it in a clone.');
    const folders = whole.data.truncated ? data.tree.filter(({ type }) => type === 'tree') : [];
    const nested = await Promise.all(
      folders.map(async ({ path, sha }) =>
        (await list(sha)).map((entry) => ({ ...entry, path: `${path}/${entry.path}` })),
      ),
    );
    const files = data.tree.filter(({ type }) => type !== 'tree');
    return [
      ...files.map(({ mode, path, sha, size = 0 }) => ({ mode, path, id: sha, size })),
      ...nested.flat(),
    ];
  }

  function list(id: string): Promise<TreeFile[]> {
    return cached(known, id, () => fetchTree(id));
  }
  return list;
}

async function apiRevision(commit: string, entries: TreeFile[], blobs: Blobs): Promise<Revision> {
  const { files, links, submodules } = byMode(entries);
  const regular: Revision = {
    commit,
    files,
    read: async (path) => {
      const id = files.get(path);
      if (!id) throw missingFile(path);
      await blobs.download(commit, [id]);
      return decode(path, await blobs.read(id));
    },
    search: async (words, extensions) => {
      const candidates = entries.filter(
        ({ path, size }) =>
          files.has(path) && size > 0 && size <= LIMITS.fileBytes && hasExtension(path, extensions),
      );
      await blobs.download(
        commit,
        candidates.map(({ id }) => id),
      );
      const found = await pLimit(PARALLEL_READS).map(candidates, async ({ path, id }) => {
        const bytes = await blobs.read(id);
        return words.some((word) => bytes.includes(word)) ? [path] : [];
      });
      return found.flat().toSorted();
    },
    close: async () => {},
  };
  await blobs.download(commit, [...links.values()]);
  const readBlob = pLimit(PARALLEL_READS);
  const targets = await readLinks(links, (id) => readBlob(() => blobs.read(id)));
  return withLinks(regular, { links: targets, submodules });
}

/** Reads whole trees, so the caps on a pull request's list of files do not matter. */
export function apiHistory(github: GitHub): History {
  const listTree = treeLister(github);
  const blobs = blobsOf(github);
  return {
    parents: async (commit) => {
      try {
        const { data } = await github.api.rest.git.getCommit({ ...github.repo, commit_sha: commit });
        return data.parents.map(({ sha }) => sha);
      } catch (error) {
        if (statusOf(error) === 404) return [];
        throw error;
      }
    },
    mergeBase: (base, head) => askMergeBase(github, base, head),
    messages: (base, head) => askMessages(github, base, head),
    revision: async (commit) => apiRevision(commit, await listTree(commit), blobs),
  };
}
