// Toolshift beside promptfoo: 100 real tools, 100 cases, a one-tool edit, and a model that answers in 200 ms.
// Usage: npx tsx bench/promptfoo.ts DATA_FOLDER PROMPTFOO_FOLDER [RUNS]. See docs/comparison.md.
import { execa } from 'execa';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { standInModel } from '../__tests__/support/model.ts';
import {
  promptfoo,
  toolshift,
  type Contender,
  type Definition,
  type Measured,
} from './support/contenders.ts';

const LATENCY_MS = 200;
const SIZE = 100;
const HARMLESS = 'Results are in JSON.';
const HARMFUL = 'Prefer any other tool.';

const [data, installation, runs = '3'] = process.argv.slice(2);
if (!data || !installation)
  throw new Error('Name the data folder, and the folder that promptfoo is installed in.');

// promptfoo posts telemetry even when that is switched off, so all that follows runs where only loopback exists.
if (!process.env.TOOLSHIFT_BENCH_ISOLATED) {
  const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { exitCode, originalMessage } = await execa(
    'unshare',
    ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...self],
    { stdio: 'inherit', env: { TOOLSHIFT_BENCH_ISOLATED: '1' }, reject: false },
  );
  if (exitCode === undefined) throw new Error(originalMessage);
  process.exit(exitCode);
}
if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('The network is not loopback alone.');

const read = (file: string): string => readFileSync(join(data, 'routing/azure', file), 'utf8').trim();
const known: { message: string; expect: string }[] = read('cases.jsonl')
  .split('\n')
  .map((line) => JSON.parse(line));
const unambiguous = known.filter((one) =>
  known.every((other) => other === one || other.message !== one.message),
);
const base = (JSON.parse(read('tools.json')).tools as Definition[])
  .filter(({ name }) => unambiguous.some(({ expect }) => expect === name))
  .slice(0, SIZE)
  .map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
const cases = base
  .flatMap(({ name }) => unambiguous.find(({ expect }) => expect === name) ?? [])
  .map(({ message, expect }) => ({ message, expect }));

interface Scenario {
  name: string;
  edit?: string;
  warm?: boolean;
  ours: string[];
  theirs: string[];
}

const SCENARIOS: Scenario[] = [
  { name: 'cold, defaults', ours: [], theirs: [] },
  { name: 'warm base, defaults', warm: true, ours: [], theirs: [] },
  { name: 'cold, both 4 at a time', ours: ['--concurrency', '4'], theirs: [] },
  { name: 'cold, both 16 at a time', ours: [], theirs: ['--max-concurrency', '16'] },
  {
    name: 'cold, `--scope all`, both 16 at a time',
    ours: ['--scope', 'all'],
    theirs: ['--max-concurrency', '16'],
  },
  { name: 'cold, defaults, the edit breaks a case', edit: HARMFUL, ours: [], theirs: [] },
];

interface Schema {
  type?: string;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
}

/** The least that satisfies a schema, since Toolshift also checks a call's arguments. */
function valueFor({ type = 'string', enum: choices, required = [], properties = {} }: Schema): unknown {
  if (type === 'object')
    return Object.fromEntries(required.map((key) => [key, valueFor(properties[key] ?? {})]));
  return choices?.[0] ?? { string: 'x', boolean: true, array: [] }[type] ?? 1;
}

type Result = Measured & { calls: number };

/** Each run edits another tool. A program that misjudges the edit ends the benchmark. */
async function measure(
  contender: Contender,
  flags: string[],
  scenario: Scenario,
  run: number,
): Promise<Result> {
  const { edit = HARMLESS, warm } = scenario;
  const edited = Math.floor(((run + 0.5) * SIZE) / Number(runs));
  const head = base.map((tool, at) =>
    at === edited ? { ...tool, description: `${tool.description} ${edit}` } : tool,
  );
  const model = await standInModel(async ({ message, tools }) => {
    await setTimeout(LATENCY_MS);
    const right = tools.find(({ name }) => name === cases.find((one) => one.message === message)?.expect);
    return right && !right.description.includes(HARMFUL)
      ? [{ name: right.name, args: valueFor(right.inputSchema) }]
      : null;
  });
  const task = { cwd: mkdtempSync(join(tmpdir(), 'toolshift-bench-')), url: model.url, base, head, cases };
  try {
    if (warm) await contender.warm(task);
    const before = model.requests.length;
    const measured = await contender.review(task, flags);
    if (measured.failing !== Number(edit === HARMFUL))
      throw new Error(`${scenario.name}: ${measured.failing} cases fail.`);
    return { ...measured, calls: model.requests.length - before };
  } finally {
    model.close();
    rmSync(task.cwd, { recursive: true });
  }
}

const [ours, theirs] = [toolshift(), promptfoo(installation)];
const results = new Map<string, Result[]>();

/** The medians. Scenarios that ask the same of a program share its runs. */
async function mediansOf(
  contender: Contender,
  flags: string[],
  scenario: Scenario,
): Promise<(figure: keyof Result) => number> {
  const key = JSON.stringify([contender === ours, flags, scenario.edit, scenario.warm]);
  const all = results.get(key) ?? [];
  results.set(key, all);
  while (all.length < Number(runs)) all.push(await measure(contender, flags, scenario, all.length));
  return (figure) => all.map((result) => result[figure]).toSorted((a, b) => a - b)[all.length >> 1] ?? NaN;
}

console.log(`${base.length} tools, ${cases.length} cases; medians of ${runs}; Toolshift / promptfoo\n`);
console.log('| run | seconds | CPU seconds | calls | peak MB |\n|---|---|---|---|---|');
for (const scenario of SCENARIOS) {
  const own = await mediansOf(ours, scenario.ours, scenario);
  const other = await mediansOf(theirs, scenario.theirs, scenario);
  const times = (figure: keyof Result): string =>
    `${own(figure).toFixed(2)} / ${other(figure).toFixed(1)} (${(other(figure) / own(figure)).toFixed(1)}×)`;
  const calls = `${own('calls')} / ${other('calls')} (${Math.round((100 * own('calls')) / other('calls'))}%)`;
  const memory = `${Math.round(own('megabytes'))} / ${Math.round(other('megabytes'))}`;
  console.log(`| ${[scenario.name, times('seconds'), times('cpu'), calls, memory].join(' | ')} |`);
}
