// Whether each program catches a regression in a tool that was not edited. A miss is a result, and stops nothing.
import type { Contenders } from './contenders.ts';
import { failingCases, harmfulEdits } from './edits.ts';
import { measure, medianOf, printHeader, printRow, type ChooseTool, type Measurement } from './measure.ts';
import type { Suite } from './suite.ts';

const SET_UPS: { name: string; who: keyof Contenders; flags: string[] }[] = [
  { name: 'Toolshift', who: 'ours', flags: [] },
  { name: 'Toolshift, `--scope all`', who: 'ours', flags: ['--scope', 'all'] },
  { name: 'promptfoo', who: 'theirs', flags: ['--max-concurrency', '16'] },
];

/** The stand-in reads no schema, so none is sent. Every case passes on the base, so each failure is a regression. */
async function passingSuite({ tools, cases }: Suite, choose: ChooseTool): Promise<Suite> {
  const failing = await failingCases({ tools, cases }, choose);
  return {
    tools: tools.map((tool) => ({ ...tool, inputSchema: { type: 'object' } })),
    cases: cases.filter((one) => !failing.includes(one)),
  };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export async function compareOnUneditedTools(
  whole: Suite,
  contenders: Contenders,
  choose: ChooseTool,
): Promise<void> {
  const suite = await passingSuite(whole, choose);
  const { tools: base, cases } = suite;
  const edits = await harmfulEdits(suite, choose);
  const columns = SET_UPS.map((setUp) => ({ ...setUp, runs: [] as Measurement[] }));

  console.log(
    `${base.length} tools, ${cases.length} cases; cold, 16 calls at a time; one run of each edit\n`,
  );
  printHeader('edit', 'tool', 'cases broken', ...columns.map(({ name }) => `${name}: found, calls, seconds`));
  for (const { kind, tool, head, broken } of edits) {
    const cells: string[] = [];
    for (const { name, who, flags, runs } of columns) {
      const run = await measure(contenders[who], flags, { base, head, cases, choose });
      if (run.failing > broken) throw new Error(`${name} reports ${run.failing} cases, and ${broken} broke.`);
      runs.push(run);
      cells.push(`${run.failing}, ${run.calls}, ${run.seconds.toFixed(1)}`);
    }
    printRow(kind, `\`${tool}\``, broken, ...cells);
  }

  console.log();
  printHeader('program', 'edits caught', 'broken cases found', 'median calls', 'all calls', 'median seconds');
  for (const { name, runs } of columns) {
    printRow(
      name,
      `${runs.filter(({ failing }) => failing > 0).length} of ${edits.length}`,
      `${sum(runs.map(({ failing }) => failing))} of ${sum(edits.map(({ broken }) => broken))}`,
      medianOf(runs, 'calls'),
      sum(runs.map(({ calls }) => calls)),
      medianOf(runs, 'seconds').toFixed(1),
    );
  }
}
