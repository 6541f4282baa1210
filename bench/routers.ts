// How often each offline router is right, on every set under routing/ that has cases.
// Usage: tsx bench/routers.ts DATA_FOLDER
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CaseRun } from '../src/model/routing.ts';
import { jsonLines, share, toolshift } from './support/offline.ts';
import { project } from './support/project.ts';

const sets = join(process.argv[2] ?? '.', 'routing');

function rate(cases: readonly CaseRun[], right: (one: CaseRun) => boolean): string {
  return share(cases.filter(right).length, cases.length);
}

for (const name of readdirSync(sets).filter((set) => existsSync(join(sets, set, 'cases.jsonl')))) {
  const written = jsonLines<Record<string, unknown>>(join(sets, name, 'cases.jsonl'));
  const { path } = project({
    'tools.json': readFileSync(join(sets, name, 'tools.json'), 'utf8'),
    'all.routing.json': JSON.stringify(
      written.map(({ message, expect, tools }) => ({ message, expect, tools })),
    ),
  });
  for (const router of ['lexical', 'embedded']) {
    const { cases } = toolshift<{ cases: CaseRun[] }>(path, ['test', '--router', router]);
    const wanted = cases.filter(({ expect }) => expect.length > 0);
    const unwanted = cases.filter(({ expect }) => expect.length === 0);
    console.log(
      `${name}, ${router}: picked ${rate(wanted, ({ ok }) => ok)}`,
      `| ranked first ${rate(wanted, ({ expect, ranking }) => expect.includes(ranking?.[0] ?? ''))}`,
      `| none left alone ${rate(unwanted, ({ ok }) => ok)}`,
    );
  }
}
