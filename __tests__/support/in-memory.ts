import { createHost } from '../../src/host/create.ts';
import { memoryRevision } from '../../src/host/revision/memory.ts';
import { reviewWithoutFixes, runReview } from '../../src/review/review.ts';
import type { Files } from './repository.ts';

function revisionOf(files: Files) {
  const texts = Object.entries(files)
    .filter(([, content]) => content !== null)
    .map(([name, content]) => [
      name,
      typeof content === 'string' ? content : JSON.stringify(content, null, 2),
    ]);
  return { ...memoryRevision(Object.fromEntries(texts)), commit: '0'.repeat(40) };
}

/** The review of a pull request that makes `changed` on top of `files`, without git. Null deletes a file. */
export function reviewInMemory(files: Files, changed: Files, { fork = false, fixes = false } = {}) {
  return (fixes ? runReview : reviewWithoutFixes)(
    {
      base: revisionOf(files),
      head: revisionOf({ ...files, ...changed }),
      overrides: {},
      trust: { fork, keyless: fork },
    },
    createHost({ env: { HF_HUB_OFFLINE: '1' }, cacheDir: false, commands: false, progress: () => {} }),
  );
}
