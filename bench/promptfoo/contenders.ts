// The same review, as each of the two programs is asked for it.
import { execa } from 'execa';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DIST, type Definition } from '../support/project.ts';

const NODE = process.env.TOOLSHIFT_TEST_NODE ?? process.execPath;
const MODEL = 'gpt-4o-mini';

export interface Task {
  /** An empty folder, which is also the home and so holds every cache. */
  cwd: string;
  url: string;
  base: Definition[];
  head: Definition[];
  cases: { message: string; expect: string }[];
}

export interface Measured {
  seconds: number;
  cpu: number;
  megabytes: number;
  /** The cases that the change breaks, by the program's own report. */
  failing: number;
}

export interface Contender {
  /** What a push to the default branch would leave in the cache. */
  warm(task: Task): Promise<unknown>;
  review(task: Task, flags: string[]): Promise<Measured>;
}

export interface Contenders {
  ours: Contender;
  theirs: Contender;
}

function write({ cwd }: Task, file: string, content: unknown): void {
  writeFileSync(join(cwd, file), JSON.stringify(content, null, 2));
}

/** GNU time counts the whole process, with its threads and children. */
async function timed({ cwd }: Task, args: string[]): Promise<Omit<Measured, 'failing'> & { stdout: string }> {
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    OPENAI_API_KEY: 'none-is-checked',
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
  };
  const usage = join(cwd, 'usage.txt');
  const run = await execa('time', ['--quiet', '--format', '%e %U %S %M', '--output', usage, NODE, ...args], {
    cwd,
    env,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  });
  if (!run.stdout) throw new Error(run.message ?? run.stderr);
  const [seconds = NaN, user = NaN, system = NaN, kilobytes = NaN] = readFileSync(usage, 'utf8')
    .split(' ')
    .map(Number);
  return { seconds, cpu: user + system, megabytes: kilobytes / 1024, stdout: run.stdout };
}

export function toolshift(): Contender {
  const cli = resolve(DIST, 'cli.js');
  const run = (task: Task, args: string[]): ReturnType<typeof timed> => {
    write(task, 'base.json', task.base);
    write(task, 'head.json', task.head);
    write(task, 'cases.json', task.cases);
    const shared = ['--cases', 'cases.json', '--router', `openai:${MODEL}`, '--base-url', task.url];
    return timed(task, [cli, ...args, ...shared, '--format', 'json']);
  };
  return {
    warm: (task) => run(task, ['test', '--tools', 'base.json']),
    review: async (task, flags) => {
      const { stdout, ...usage } = await run(task, ['compare', 'base.json', 'head.json', ...flags]);
      const { gaps, toolsets } = JSON.parse(stdout);
      if (gaps.length > 0) throw new Error(JSON.stringify(gaps));
      const cases: { outcome: string }[] = toolsets[0].routing[0].cases;
      return { ...usage, failing: cases.filter(({ outcome }) => outcome === 'regressed').length };
    },
  };
}

/** promptfoo knows no base, so each side is one of its providers. */
export function promptfoo(installation: string): Contender {
  const folder = resolve(installation, 'node_modules/promptfoo');
  const entry = join(folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin.promptfoo);
  const run = (task: Task, sides: ('base' | 'head')[], flags: string[]): ReturnType<typeof timed> => {
    for (const side of sides) {
      const tools = task[side].map(({ inputSchema, ...rest }) => ({
        type: 'function',
        function: { ...rest, parameters: inputSchema },
      }));
      write(task, `${side}.json`, tools);
    }
    write(task, 'promptfooconfig.json', {
      prompts: ['{{message}}'],
      providers: sides.map((side) => ({
        id: `openai:chat:${MODEL}`,
        label: side,
        config: { apiBaseUrl: task.url, tools: `file://${side}.json` },
      })),
      tests: task.cases.map(({ message, expect }) => ({
        vars: { message },
        assert: [{ type: 'tool-call-f1', value: [expect] }],
      })),
    });
    return timed(task, [entry, 'eval', '--no-table', '--no-progress-bar', '--no-share', ...flags]);
  };
  return {
    warm: (task) => run(task, ['base'], ['--max-concurrency', '16']),
    review: async (task, flags) => {
      const { stdout, ...usage } = await run(task, ['base', 'head'], flags);
      const [passed, failing] = ['passed', 'failed'].map((word) =>
        Number(RegExp(`(\\d+) ${word}`).exec(stdout)?.[1]),
      );
      if (Number(passed) + Number(failing) !== 2 * task.cases.length) throw new Error(stdout);
      return { ...usage, failing: Number(failing) };
    },
  };
}
