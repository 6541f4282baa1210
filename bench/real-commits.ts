// Reviews the last first-parent commits of real servers, and counts those that are stopped or get an `unread-change`.
// Each stop is listed with its reasons, so that it can be judged. See docs/figures.md.
import type { Reviewed } from './real/clone.ts';
import { changesIn, measureAll, runFromArguments, unreadFiles } from './real/run.ts';
import { share } from './support/offline.ts';

const run = runFromArguments(
  'npx tsx bench/real-commits.ts CLONES RECIPES RESULTS.jsonl [SERVER...] [--commits N] [--jobs N]',
);

function reasonsToStop({ review, stderr }: Reviewed): string[] {
  if (!review) return [`no result: ${stderr}`];
  const errors = review.findings.filter(({ state, severity }) => state === 'new' && severity === 'error');
  return [
    ...errors.map(({ rule, file, line, message }) => `${rule} ${file}:${line} ${message}`),
    ...review.gaps.map(({ message }) => `gap: ${message}`),
  ];
}

const rows = await measureAll(run, (recipe, clone) =>
  clone
    .git(
      'log',
      '--first-parent',
      '--min-parents=1',
      '--reverse',
      `-${run.commits}`,
      '--format=%H',
      recipe.commit,
    )
    .split('\n')
    .map((commit) => ({
      id: commit,
      measure: async () => {
        const reviewed = await clone.review(`${commit}^`, commit, run.cache);
        return {
          subject: clone.git('log', '-1', '--format=%s', commit),
          exitCode: reviewed.exitCode,
          reasons: reasonsToStop(reviewed),
          unread: unreadFiles(reviewed.review),
          changes: changesIn(reviewed.review),
        };
      },
    })),
);

const stopped = rows.filter(({ exitCode }) => exitCode !== 0);
const unread = rows.filter((row) => row.unread.length > 0);
for (const { server, id, subject, exitCode, reasons } of stopped) {
  console.log(
    [`stopped (exit ${exitCode}) ${server} ${id.slice(0, 8)} ${subject}`, ...reasons].join('\n    '),
  );
}
for (const row of unread) {
  console.log([`unread ${row.server} ${row.id.slice(0, 8)} ${row.subject}`, ...row.unread].join('\n    '));
}
console.log(
  `${run.recipes.length} servers: stopped ${share(stopped.length, rows.length)}`,
  `| with an unread-change ${share(unread.length, rows.length)}`,
  `| with a change ${share(rows.filter(({ changes }) => changes.length > 0).length, rows.length)}`,
);
