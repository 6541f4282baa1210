import { memoryStore } from '../../src/host/cache/memory.ts';
import { memoryRevision } from '../../src/host/revision/memory.ts';
import { publishedReview } from '../../src/report/published.ts';
import { reviewWithoutFixes } from '../../src/review/review.ts';

type Files = Record<string, string | null>;

function revisionOf(files: Files) {
  return memoryRevision(
    Object.fromEntries(
      Object.entries(files).flatMap(([path, text]) => (text === null ? [] : [[path, text]])),
    ),
  );
}

/** The review of a change to files in memory. `null` deletes a file. */
export async function reviewOf(base: Files, changed: Files) {
  const review = await reviewWithoutFixes(
    {
      base: revisionOf(base),
      head: revisionOf({ ...base, ...changed }),
      overrides: { router: ['lexical'] },
      trust: { fork: false, keyless: false },
    },
    { cache: memoryStore(), env: {}, now: () => new Date('2026-12-01'), progress: () => {} },
  );
  const { toolsets, findings, ...published } = publishedReview(review);
  const unread = findings.filter(({ rule }) => rule === 'unread-change');
  return {
    ...published,
    review,
    findings,
    unread,
    places: unread.map(({ file, line }) => `${file}:${line}`),
    changes: toolsets.flatMap(({ changes }) => changes.map(({ tool, kind }) => `${kind} ${tool}`)),
  };
}
