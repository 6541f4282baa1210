// Holds `review` of consecutive commits, from source and with no config, against what the program published at each.
// Usage: npx tsx bench/source-history.ts RECORDINGS CHECKOUT
// RECORDINGS holds NUMBER-COMMIT.json for each commit, oldest first: the tools that it lists when it is run, or for
// an application, an object of each agent's name and its tools.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Review } from '../src/model/review.ts';
import { canonical } from '../src/model/text/hash.ts';
import { runCli } from './support/cli.ts';

type Tools = { name: string; description?: string }[];

const [recordings, checkout] = process.argv.slice(2);
if (!recordings || !checkout) throw new Error('Usage: npx tsx bench/source-history.ts RECORDINGS CHECKOUT');

/** Each definition by its name, after its agent's if it has one. Indentation is no part of a definition. */
async function published(path: string): Promise<Map<string, string>> {
  const recording = JSON.parse(await readFile(path, 'utf8')) as Tools | Record<string, Tools>;
  const sets = Array.isArray(recording) ? [['', recording] as const] : Object.entries(recording);
  return new Map(
    sets.flatMap(([agent, tools]) =>
      tools.map((tool) => [
        `${agent}/${tool.name}`,
        canonical({ ...tool, description: tool.description?.replace(/^[ \t]+/gm, '').trim() }),
      ]),
    ),
  );
}

const commitOf = (file: string): string => file.replace(/^\d+-|\.json$/g, '');
const files = (await readdir(recordings)).toSorted();
const total = { commits: 0, unchanged: 0, changes: 0, missed: 0, invented: 0, incomplete: 0 };
for (const [index, head] of files.slice(1).entries()) {
  const base = files[index] ?? head;
  const [before, after] = [await published(join(recordings, base)), await published(join(recordings, head))];
  const real = [...new Set([...before.keys(), ...after.keys()])].filter(
    (key) => before.get(key) !== after.get(key),
  );
  const review = await runCli<Review>(checkout, [
    'review',
    '--base',
    commitOf(base),
    '--head',
    commitOf(head),
    '--router',
    'lexical',
  ]);
  const hasAgents = [...after.keys()].some((key) => !key.startsWith('/'));
  const reported = review.toolsets.flatMap(({ name, changes }) =>
    changes.flatMap(({ tool, from }) =>
      [tool, ...(from ? [from] : [])].map((one) => `${hasAgents ? name : ''}/${one}`),
    ),
  );
  const missed = real.filter((key) => !reported.includes(key));
  const invented = reported.filter((key) => !real.includes(key));
  if (missed.length + invented.length > 0) console.log(commitOf(head), { missed, invented });
  total.commits++;
  total.unchanged += Number(real.length === 0);
  total.changes += real.length;
  total.missed += missed.length;
  total.invented += invented.length;
  total.incomplete += Number(review.verdict === 'incomplete');
}
console.log(total);
