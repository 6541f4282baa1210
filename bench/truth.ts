// Compares what `list` reads from source, with no config, with what real servers publish.
// Usage: npx tsx bench/truth.ts DATA_FOLDER CHECKOUTS_FOLDER [--misses]
// CHECKOUTS_FOLDER holds a clone named OWNER__REPO of each repository, with the recorded commits in it.

import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runCli } from './support/cli.ts';

interface Listed {
  name: string;
  description?: string;
  inputSchema?: { properties?: object; required?: string[] };
  file: string;
}

interface Truth {
  repo: string;
  commit: string;
  subdir: string;
  complete: boolean;
  declaredInRepo?: boolean;
  knownStale?: string[];
  tools: Listed[];
}

const [data, checkouts, flag] = process.argv.slice(2);
if (!data || !checkouts) throw new Error('Usage: npx tsx bench/truth.ts DATA_FOLDER CHECKOUTS_FOLDER');

const lists = new Map<string, Listed[]>();

/** Only what was read from source: a committed snapshot would give the answer away. */
async function listed({ repo, commit, subdir }: Truth, folder: string): Promise<Listed[]> {
  if (!lists.has(commit)) {
    const { tools = [] } = await runCli<{ tools?: Listed[] }>(join(folder, repo.replace('/', '__')), [
      'list',
      '--ref',
      commit,
    ]);
    lists.set(commit, tools);
  }
  const isInside = (file: string): boolean => subdir === '.' || file.startsWith(`${subdir}/`);
  return (lists.get(commit) ?? []).filter(
    ({ file }) => isInside(file) && /\.([cm]?[jt]sx?|py|go)$/.test(file),
  );
}

const words = (tool: Listed): string => (tool.description ?? '').replace(/\s+/g, ' ').trim();
const parameters = ({ inputSchema }: Listed): string =>
  JSON.stringify([
    Object.keys(inputSchema?.properties ?? {}).toSorted(),
    (inputSchema?.required ?? []).toSorted(),
  ]);

const total = { declared: 0, found: 0, scored: 0, described: 0, typed: 0, listed: 0, right: 0, beyond: 0 };
const rows = [];
for (const file of (await readdir(join(data, 'truth'))).toSorted()) {
  const truth = JSON.parse(await readFile(join(data, 'truth', file), 'utf8')) as Truth;
  const expected = truth.declaredInRepo === false ? [] : truth.tools;
  const tools = await listed(truth, checkouts);
  const pairs = expected.map((real) => ({ real, read: tools.find(({ name }) => name === real.name) }));
  const scored = pairs.filter(({ real }) => !truth.knownStale?.includes(real.name));
  const misses = {
    missing: pairs.filter(({ read }) => !read).map(({ real }) => real.name),
    extra: tools.filter((tool) => !pairs.some(({ read }) => read === tool)).map(({ name }) => name),
    description: scored
      .filter(({ real, read }) => !read || words(read) !== words(real))
      .map(({ real }) => real.name),
    parameters: scored
      .filter(({ real, read }) => !read || parameters(read) !== parameters(real))
      .map(({ real }) => real.name),
  };
  const found = expected.length - misses.missing.length;
  total.declared += expected.length;
  total.found += found;
  total.scored += scored.length;
  total.described += scored.length - misses.description.length;
  total.typed += scored.length - misses.parameters.length;
  // Where the truth is known to lack tools, an extra one is not known to be wrong.
  if (truth.complete) [total.listed, total.right] = [total.listed + tools.length, total.right + found];
  else total.beyond += misses.extra.length;
  const counts = Object.fromEntries(Object.entries(misses).map(([kind, names]) => [kind, names.length]));
  rows.push({
    server: file.replace('.json', ''),
    tools: expected.length,
    complete: truth.complete,
    ...counts,
  });
  if (flag === '--misses' && Object.values(misses).flat().length > 0)
    console.log(file, JSON.stringify(misses));
}

const share = (part: number, whole: number): string =>
  `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
console.table(rows);
console.log(`found: ${share(total.found, total.declared)}`);
console.log(
  `precision: ${share(total.right, total.listed)}, and ${total.beyond} more where the truth is incomplete`,
);
console.log(`exact description: ${share(total.described, total.scored)}`);
console.log(`exact parameter names and required set: ${share(total.typed, total.scored)}`);
