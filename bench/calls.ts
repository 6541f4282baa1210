// What a review costs in calls, with 100 real tools, 100 cases and a noisy model, and how often a catch-all is caught.
// Usage: npx tsx bench/calls.ts DATA_FOLDER
import { execa } from 'execa';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { standInModel } from '../__tests__/support/model.ts';
import { noisy, passRates, seeded } from './support/noisy.ts';
import {
  isBlocked,
  percent,
  sideOf,
  simulate,
  type Definition,
  type Example,
  type Mind,
} from './support/simulation.ts';

const CATCH_ALL = { name: 'run_cli', description: 'Does anything in the cloud account.' };
const RUNS = 400;

const data = join(process.argv[2] ?? '.', 'routing/azure');
const known: Example[] = readFileSync(join(data, 'cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const tools = (JSON.parse(readFileSync(join(data, 'tools.json'), 'utf8')).tools as Definition[])
  .filter(({ name }) => known.some(({ expect }) => expect === name))
  .slice(0, 100)
  .map(({ name, description }) => ({ name, description }));
const examples = tools.flatMap(({ name }) => known.find(({ expect }) => expect === name) ?? []);
const base = sideOf(tools, examples, 'affected');

const reworded = (index: number): Definition[] =>
  tools.map((tool, at) =>
    at === index ? { ...tool, description: `${tool.description} Results are in JSON.` } : tool,
  );

function mindFor(seed: string): Mind {
  const random = seeded(seed);
  const usual = noisy(examples, passRates(examples, random), random);
  const lots = examples.map(({ message }) => ({ message, lot: random() })).toSorted((a, b) => a.lot - b.lot);
  const taken = new Set(lots.slice(0, examples.length / 10).map(({ message }) => message));
  return (message, offered) =>
    taken.has(message) && offered.some(({ name }) => name === CATCH_ALL.name)
      ? CATCH_ALL.name
      : usual(message, offered);
}

const calls: number[] = [];
for (const index of tools.keys()) {
  const run = await simulate(
    base,
    sideOf(reworded(index), examples, 'affected'),
    mindFor(`edit ${index}`),
    true,
  );
  calls.push(run.calls);
}
calls.sort((a, b) => a - b);
console.log(`${tools.length} tools, ${examples.length} cases`);
console.log(
  `one-tool edit, warm base: median ${calls[calls.length / 2]} calls, 90th percentile ${calls[calls.length * 0.9]}`,
);

let [caught, widened] = [0, 0];
for (let index = 0; index < RUNS; index++) {
  // Sentinels are drawn by the toolset's hash, so each run words the tool a little differently.
  const added = { ...CATCH_ALL, description: `${CATCH_ALL.description} Build ${index}x.` };
  const run = await simulate(
    base,
    sideOf([...tools, added], examples, 'affected'),
    mindFor(`catch-all ${index}`),
    true,
  );
  caught += Number(
    isBlocked(run) &&
      run.cases.some(
        ({ outcome, cause }) => outcome === 'regressed' && cause.some(({ tool }) => tool === added.name),
      ),
  );
  widened += Number(run.widened ?? false);
}
console.log(
  `catch-all that takes a tenth of the cases: caught ${percent(caught, RUNS)}, widened ${percent(widened, RUNS)}`,
);

// The rest goes through the built command, an SDK and caches on disk, as the jobs of a workflow do.
const cli = resolve(process.env.TOOLSHIFT_TEST_DIST ?? 'dist', 'cli.js');
for (const [name, head] of [
  ['one-tool edit', reworded(0)],
  ['catch-all', [...tools, CATCH_ALL]],
] as const) {
  const cwd = mkdtempSync(join(tmpdir(), 'toolshift-bench-'));
  const mind = mindFor(name);
  const model = await standInModel((asked) => mind(asked.message, asked.tools));
  const write = (file: string, content: unknown): void =>
    writeFileSync(join(cwd, file), JSON.stringify(content));
  write(
    'base.json',
    tools.map((tool) => ({ ...tool, inputSchema: { type: 'object' } })),
  );
  write(
    'head.json',
    head.map((tool) => ({ ...tool, inputSchema: { type: 'object' } })),
  );
  write(
    'cases.routing.json',
    examples.map(({ message, expect }) => ({ message, expect })),
  );
  const job = async (cache: string, ...flags: string[]): Promise<number> => {
    const sent = model.requests.length;
    const args = [
      'compare',
      'base.json',
      'head.json',
      '--cases',
      'cases.routing.json',
      '--cache-dir',
      cache,
      '--format',
      'json',
    ];
    const { stdout } = await execa(process.execPath, [cli, ...args, ...model.flags, ...flags], {
      cwd,
      reject: false,
    });
    if (JSON.parse(stdout).gaps.length > 0) throw new Error(stdout);
    return model.requests.length - sent;
  };
  console.log(`${name}, cold: ${await job('alone')} calls, then ${await job('alone')} on a rerun`);
  const shards: number[] = [];
  for (const shard of [1, 2, 3, 4]) {
    shards.push(await job(`shard-${shard}`, '--shard', `${shard}/4`));
    cpSync(join(cwd, `shard-${shard}`), join(cwd, 'merged'), { recursive: true });
  }
  console.log(
    `${name}, four shards: ${shards.join(', ')} calls, then ${await job('merged')} in the last job`,
  );
  model.close();
  rmSync(cwd, { recursive: true });
}
