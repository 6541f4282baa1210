import { appendFileSync, existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import type { Review } from '../../src/model/review.ts';
import { jsonLines } from '../support/offline.ts';
import { borrowClone, type Clone } from './clone.ts';
import { readRecipes, type Recipe } from './recipes.ts';

export interface Run {
  recipes: Recipe[];
  cloneOf(recipe: Recipe): Clone;
  results: string;
  /** Beside the results, so that a new run starts with a new one. */
  cache: string;
  seed: string;
  commits: number;
  jobs: number;
  plan: boolean;
}

export interface Row {
  server: string;
  id: string;
}

export interface Task<Result> {
  id: string;
  measure(): Promise<Result>;
}

export function runFromArguments(usage: string): Run {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: '1' },
      commits: { type: 'string', default: '15' },
      jobs: { type: 'string', default: '2' },
      plan: { type: 'boolean', default: false },
    },
  });
  const [clones, recipes, results, ...servers] = positionals;
  if (!clones || !recipes || !results) throw new Error(`Usage: ${usage}`);
  return {
    ...values,
    recipes: readRecipes(recipes, servers),
    cloneOf: ({ server }) => borrowClone(clones, server),
    results,
    cache: `${results}.cache`,
    commits: Number(values.commits),
    jobs: Number(values.jobs),
  };
}

/**
 * Appends a row to the results for each task that has none yet, and gives the rows of all. A server's tasks run in
 * turn, so that each finds the cache as the one before left it.
 */
export async function measureAll<Result>(
  run: Run,
  tasksOf: (recipe: Recipe, clone: Clone) => Task<Result>[],
): Promise<(Row & Result)[]> {
  const earlier = existsSync(run.results) ? jsonLines<Row & Result>(run.results) : [];
  const servers = await pLimit(run.jobs).map(run.recipes, async (recipe) => {
    const { server } = recipe;
    const rows: (Row & Result)[] = [];
    for (const task of tasksOf(recipe, run.cloneOf(recipe))) {
      const known = earlier.find((row) => row.server === server && row.id === task.id);
      const row = known ?? { server, id: task.id, ...(await task.measure()) };
      if (!known) appendFileSync(run.results, `${JSON.stringify(row)}\n`);
      rows.push(row);
    }
    console.error(`${server}: done`);
    return rows;
  });
  return servers.flat();
}

export function unreadFiles(review: Review | undefined): string[] {
  const unread = review?.findings.filter(({ rule, state }) => rule === 'unread-change' && state === 'new');
  return unread?.map(({ file, line }) => `${file}:${line}`) ?? [];
}

/** Each change in a few words, for whoever judges a row. */
export function changesIn(review: Review | undefined): string[] {
  return (review?.toolsets ?? []).flatMap(({ changes, prompts }) => [
    ...changes.map(({ kind, tool, details }) =>
      [kind, tool, ...new Set(details.map((detail) => detail.kind))].join(' '),
    ),
    ...prompts.map(({ kind }) => `edited ${kind}`),
  ]);
}
