// Replays real revisions with their recorded picks: how many cases are rerun, and how many changed picks those hold.
// Usage: npx tsx bench/affected.ts DATA_FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { percent, sideOf, simulate, type Definition, type Mind } from './support/simulation.ts';

interface Change {
  base: Definition[];
  head: Definition[];
  cases: { message: string; baseExpect: string; expect: string; basePick: string; headPick: string }[];
}

const file = join(process.argv[2] ?? '.', 'routing/azure-history/changes.jsonl');
const changes: Change[] = readFileSync(file, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const wording = (tools: readonly Definition[]): string =>
  tools.map(({ name, description }) => name + description).join();

for (const warm of [false, true]) {
  const sum = { cases: 0, rerun: 0, changed: 0, held: 0, widened: 0 };
  for (const { base, head, cases } of changes) {
    const recorded = new Map(cases.map((one) => [one.message, one]));
    const headWording = wording(head);
    const mind: Mind = (message, tools) =>
      recorded.get(message)?.[wording(tools) === headWording ? 'headPick' : 'basePick'] ?? null;
    const baseCases = cases.map(({ message, baseExpect }) => ({ message, expect: baseExpect }));
    const run = await simulate(
      sideOf(base, baseCases, 'affected'),
      sideOf(head, cases, 'affected'),
      mind,
      warm,
    );
    for (const [index, { basePick, headPick }] of cases.entries()) {
      const rerun = run.cases[index]?.outcome !== 'skipped';
      sum.cases++;
      sum.rerun += Number(rerun);
      sum.changed += Number(basePick !== headPick);
      sum.held += Number(basePick !== headPick && rerun);
    }
    sum.widened += Number(run.widened ?? false);
  }
  console.log(
    `${warm ? 'warm' : 'cold'} base: rerun ${percent(sum.rerun, sum.cases)}, changed picks among them ${percent(sum.held, sum.changed)}, widened ${sum.widened} of ${changes.length}`,
  );
}
