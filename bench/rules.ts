// How much the rules say of real changes, and a seeded sample of what `lint` says of real servers, to be read.
// Usage: npx tsx bench/rules.ts DATA_FOLDER [SEED]
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../src/model/finding.ts';
import { hash } from '../src/model/text/hash.ts';
import { reviewedPairs, runCli } from './support/cli.ts';

const [data = '.', seed = '1'] = process.argv.slice(2);
const SAMPLE = 100;

function byRule(findings: readonly Finding[]): string {
  const counts = new Map<string, number>();
  for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [...counts].map(([rule, count]) => `${rule} ${count}`).join(', ');
}

const warnings: Finding[][] = [];
for await (const { id, review } of reviewedPairs(data)) {
  const fresh = review.findings.filter(({ state }) => state === 'new');
  warnings.push(fresh.filter(({ severity }) => severity === 'warning'));
  for (const { rule, message } of fresh.filter(({ severity }) => severity === 'error'))
    console.log(`error in ${id}: ${rule}: ${message}`);
}
const counts = warnings.map(({ length }) => length).toSorted((a, b) => a - b);
const median = ((counts[(counts.length - 1) >> 1] ?? 0) + (counts[counts.length >> 1] ?? 0)) / 2;
console.log(`Warnings a change: median ${median}, most ${counts.at(-1)} (${byRule(warnings.flat())})\n`);

const linted: (Finding & { server: string })[] = [];
for (const file of readdirSync(join(data, 'truth'))) {
  const { findings } = await runCli<{ findings: Finding[] }>(join(data, 'truth'), ['lint', '--tools', file]);
  linted.push(
    ...findings
      .filter(({ severity }) => severity !== 'note')
      .map((finding) => ({ ...finding, server: file })),
  );
}
console.log(
  `lint gives ${linted.length} errors and warnings (${byRule(linted)}). A sample, with seed ${seed}:`,
);
const sample = linted
  .map((finding) => ({ finding, order: hash([seed, finding.server, finding.fingerprint]) }))
  .toSorted((one, other) => one.order.localeCompare(other.order))
  .slice(0, SAMPLE)
  .map(({ finding }) => finding)
  .toSorted((one, other) => one.rule.localeCompare(other.rule) || one.server.localeCompare(other.server));
for (const [index, { rule, server, message }] of sample.entries())
  console.log(`${index + 1}\t${rule}\t${server}\t${message}`);
