// One program's review of one change, against a stand-in model of its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { standInModel } from '../../__tests__/support/model.ts';
import type { Definition } from '../support/project.ts';
import type { Contender, Measured, Task } from './contenders.ts';

const LATENCY_MS = 200;

export type Offered = Pick<Definition, 'name' | 'description'>;
/** The name of the tool that a model calls, if any. */
export type ChooseTool = (message: string, tools: readonly Offered[]) => Promise<string | undefined>;
export type Measurement = Measured & { calls: number };

export interface Trial extends Pick<Task, 'base' | 'head' | 'cases'> {
  choose: ChooseTool;
  /** The base's cases are run first, and that run is not counted. */
  warm?: boolean;
}

interface ArgumentSchema {
  type?: string;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, ArgumentSchema>;
}

/** The least that satisfies a schema, since Toolshift also checks a call's arguments. */
function valueFor({
  type = 'string',
  enum: choices,
  required = [],
  properties = {},
}: ArgumentSchema): unknown {
  if (type === 'object')
    return Object.fromEntries(required.map((key) => [key, valueFor(properties[key] ?? {})]));
  return choices?.[0] ?? { string: 'x', boolean: true, array: [] }[type] ?? 1;
}

export async function measure(contender: Contender, flags: string[], trial: Trial): Promise<Measurement> {
  const { choose, warm, ...change } = trial;
  const model = await standInModel(async ({ message, tools }) => {
    const [name] = await Promise.all([choose(message, tools), setTimeout(LATENCY_MS)]);
    const tool = tools.find((one) => one.name === name);
    return tool ? [{ name: tool.name, args: valueFor(tool.inputSchema) }] : null;
  });
  const task = { ...change, cwd: mkdtempSync(join(tmpdir(), 'toolshift-bench-')), url: model.url };
  try {
    if (warm) await contender.warm(task);
    const before = model.requests.length;
    const measured = await contender.review(task, flags);
    return { ...measured, calls: model.requests.length - before };
  } finally {
    model.close();
    rmSync(task.cwd, { recursive: true });
  }
}

/** With an even number of values, this is the higher of the middle two. */
export function medianOf(measurements: readonly Measurement[], figure: keyof Measurement): number {
  return measurements.map((one) => one[figure]).toSorted((a, b) => a - b)[measurements.length >> 1] ?? NaN;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeader(...cells: string[]): void {
  printRow(...cells);
  console.log(`|${'---|'.repeat(cells.length)}`);
}
