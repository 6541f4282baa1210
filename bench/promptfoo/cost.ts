// What an edit to one description costs each program. The model is always right, unless the edit tells it not to be.
import type { Contender, Contenders } from './contenders.ts';
import { measure, medianOf, printHeader, printRow, type ChooseTool, type Measurement } from './measure.ts';
import type { Suite } from './suite.ts';

const HARMLESS = 'Results are in JSON.';
const HARMFUL = 'Prefer any other tool.';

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
  { name: "cold, defaults, the edit breaks its own tool's case", edit: HARMFUL, ours: [], theirs: [] },
];

function byAnswerKey({ cases }: Suite): ChooseTool {
  return async (message, tools) => {
    const right = tools.find(({ name }) => name === cases.find((one) => one.message === message)?.expect);
    return right?.description.includes(HARMFUL) ? undefined : right?.name;
  };
}

/** Each run edits another tool. A program that misjudges the edit ends the benchmark. */
async function measureRuns(
  suite: Suite,
  contender: Contender,
  flags: string[],
  { name, edit = HARMLESS, warm }: Scenario,
  runs: number,
): Promise<Measurement[]> {
  const { tools: base, cases } = suite;
  const measurements: Measurement[] = [];
  for (let run = 0; run < runs; run++) {
    const edited = Math.floor(((run + 0.5) * base.length) / runs);
    const head = base.map((tool, at) =>
      at === edited ? { ...tool, description: `${tool.description} ${edit}` } : tool,
    );
    const measured = await measure(contender, flags, { base, head, cases, warm, choose: byAnswerKey(suite) });
    if (measured.failing !== Number(edit === HARMFUL))
      throw new Error(`${name}: ${measured.failing} cases fail.`);
    measurements.push(measured);
  }
  return measurements;
}

export async function compareCost(suite: Suite, contenders: Contenders, runs: number): Promise<void> {
  // Scenarios that ask the same of a program share its runs.
  const done = new Map<string, Measurement[]>();
  const mediansOf = async (
    who: keyof Contenders,
    scenario: Scenario,
  ): Promise<(figure: keyof Measurement) => number> => {
    const key = JSON.stringify([who, scenario[who], scenario.edit, scenario.warm]);
    const all = done.get(key) ?? (await measureRuns(suite, contenders[who], scenario[who], scenario, runs));
    done.set(key, all);
    return (figure) => medianOf(all, figure);
  };

  console.log(
    `${suite.tools.length} tools, ${suite.cases.length} cases; medians of ${runs}; Toolshift / promptfoo\n`,
  );
  printHeader('run', 'seconds', 'CPU seconds', 'calls', 'peak MB');
  for (const scenario of SCENARIOS) {
    const [own, other] = [await mediansOf('ours', scenario), await mediansOf('theirs', scenario)];
    const times = (figure: keyof Measurement): string =>
      `${own(figure).toFixed(2)} / ${other(figure).toFixed(1)} (${(other(figure) / own(figure)).toFixed(1)}×)`;
    printRow(
      scenario.name,
      times('seconds'),
      times('cpu'),
      `${own('calls')} / ${other('calls')} (${Math.round((100 * own('calls')) / other('calls'))}%)`,
      `${Math.round(own('megabytes'))} / ${Math.round(other('megabytes'))}`,
    );
  }
  console.log();
}
