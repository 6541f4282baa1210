// Edits real servers mechanically, and counts the edits that a review reads, announces, or passes in silence.
// With --plan it prints the edits as diffs, to be checked by eye, and reviews nothing. See docs/figures.md.
import { OUTCOMES, outcomeOf, type Outcome } from './real/outcome.ts';
import { KINDS, chooseEdits } from './real/places.ts';
import { changesIn, measureAll, runFromArguments, unreadFiles } from './real/run.ts';
import { share } from './support/offline.ts';

const run = runFromArguments(
  'npx tsx bench/real-edits.ts CLONES RECIPES RESULTS.jsonl [SERVER...] [--seed TEXT] [--jobs N] [--plan]',
);

function printPlan(): void {
  for (const recipe of run.recipes) {
    const clone = run.cloneOf(recipe);
    for (const { kind, file, line, text, removes } of chooseEdits(clone, recipe, run.seed)) {
      console.log(`# ${recipe.server} ${kind} ${file}:${line} ${removes.join(' ')}`);
      console.log(clone.git('diff', recipe.commit, clone.commit(recipe.commit, file, text)));
    }
  }
}

function printCounts(label: string, rows: { outcome: Outcome }[]): void {
  if (rows.length === 0) return;
  const counts = OUTCOMES.map(
    (outcome) => `${outcome} ${share(rows.filter((row) => row.outcome === outcome).length, rows.length)}`,
  );
  console.log(`${label}: ${counts.join(' | ')}`);
}

async function measure(): Promise<void> {
  const rows = await measureAll(run, (recipe, clone) =>
    chooseEdits(clone, recipe, run.seed).map((edit, index) => ({
      id: `${index + 1} ${edit.kind} ${edit.file}:${edit.line}`,
      measure: async () => {
        const head = clone.commit(recipe.commit, edit.file, edit.text);
        const { exitCode, review, stderr } = await clone.review(recipe.commit, head, run.cache);
        return {
          kind: edit.kind,
          outcome: outcomeOf(edit, review),
          exitCode,
          removes: edit.removes,
          changes: changesIn(review),
          unread: unreadFiles(review),
          gaps: review?.gaps.map(({ message }) => message) ?? [stderr],
        };
      },
    })),
  );
  for (const { outcome, server, id, changes, gaps } of rows) {
    if (outcome !== 'read') console.log(outcome, server, id, [...changes, ...gaps].slice(0, 3).join('; '));
  }
  for (const { server } of run.recipes) {
    printCounts(
      server,
      rows.filter((row) => row.server === server),
    );
  }
  for (const kind of KINDS) {
    printCounts(
      kind,
      rows.filter((row) => row.kind === kind),
    );
  }
  printCounts(`all ${run.recipes.length} servers`, rows);
}

if (run.plan) printPlan();
else await measure();
