import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import pLimit from 'p-limit';
import { Parser } from 'tar/parse';
import { scratchFolder } from '../../host/revision/scratch.ts';
import { LIMITS } from '../../model/limits.ts';
import { type GitHub, isRefusal } from './client.ts';
import { brokenReply } from './retry.ts';

/** File contents by git's id, shared by all revisions of one repository and kept on disk until the process ends. */
export interface Blobs {
  download(commit: string, ids: readonly string[]): Promise<void>;
  read(id: string): Promise<Buffer>;
}

/** Past this many files, one archive is downloaded instead. Without a token, GitHub allows 60 requests an hour. */
const MAX_SINGLE_REQUESTS = 20;
const PARALLEL_REQUESTS = 8;
const SHA1_LENGTH = 40;
const ARCHIVE_TIMEOUT_MS = 600_000;

function blobId(bytes: Buffer, commit: string): string {
  const algorithm = commit.length === SHA1_LENGTH ? 'sha1' : 'sha256';
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

async function readArchive(
  { api, repo }: GitHub,
  commit: string,
  onFile: (bytes: Buffer) => void,
): Promise<void> {
  const request = { parseSuccessResponseBody: false, timeoutMs: ARCHIVE_TIMEOUT_MS };
  const { data } = await api.rest.repos.downloadTarballArchive({ ...repo, ref: commit, request });
  await new Promise((resolve, reject) => {
    const fail = (): void => reject(brokenReply());
    const parser = new Parser({
      strict: true,
      filter: (_, { size }) => size <= LIMITS.fileBytes,
      // A link's blob is its target.
      onReadEntry: (entry) =>
        void entry
          .concat()
          .then((bytes) => onFile(entry.linkpath ? Buffer.from(entry.linkpath) : bytes))
          .catch(reject),
    });
    parser.on('error', fail).on('end', () => setImmediate(resolve));
    Readable.fromWeb(data as ReadableStream)
      .on('error', fail)
      .pipe(parser);
  });
}

/**
 * An archive's files are stored under the hash of their content, never under their path. So no path in it is
 * trusted, and a file that `.gitattributes` hides from the archive, or alters in it, is asked for by itself.
 */
export function blobsOf(github: GitHub): Blobs {
  const stored = new Set<string>();
  const archived = new Set<string>();
  const inTurn = pLimit(1);
  const scratch = scratchFolder(async () => {});
  let requests = 0;

  const lacking = (ids: readonly string[]): string[] => [...new Set(ids)].filter((id) => !stored.has(id));

  async function download(commit: string, ids: readonly string[]): Promise<void> {
    const folder = await scratch.folder();
    const store = (id: string, bytes: Buffer): void => {
      if (!stored.has(id)) writeFileSync(join(folder, id), bytes);
      stored.add(id);
    };
    const wanted = lacking(ids).length;
    if (wanted > 0 && requests + wanted > MAX_SINGLE_REQUESTS && !archived.has(commit)) {
      archived.add(commit);
      await readArchive(github, commit, (bytes) => store(blobId(bytes, commit), bytes)).catch((error) => {
        if (!isRefusal(error)) throw error;
      });
    }
    await pLimit(PARALLEL_REQUESTS).map(lacking(ids), async (id) => {
      requests++;
      const { data } = await github.api.rest.git.getBlob({ ...github.repo, file_sha: id });
      store(id, Buffer.from(data.content, 'base64'));
    });
  }

  return {
    download: (commit, ids) => inTurn(download, commit, ids),
    read: async (id) => readFile(join(await scratch.folder(), id)),
  };
}
