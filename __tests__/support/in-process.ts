import { join } from 'node:path';
import type { Process } from '../../src/apps/cli/console.ts';
import { bareEnv, runDist } from './dist.ts';

/** What environment.js lends to each test file. */
declare const outside: {
  importSource(path: string): Promise<unknown>;
  asProcess<T>(process: Process, work: () => T): T;
};

/**
 * A module of src/ that is loaded once for all the test files of a worker. A plain `import` loads it again for
 * each file, which takes seconds for the whole pipeline.
 */
export function importOnce<Module>(path: string) {
  return outside.importSource(path) as Promise<Module>;
}

/** With this switch, the same tests start the entries of dist/ as real processes. */
const BUILT = process.env.TOOLSHIFT_TEST_BUILT === '1';

type Run = (process: Process) => Promise<number>;

const ENTRIES = {
  'cli.js': async () => (await importOnce<{ run: Run }>('apps/cli/run.ts')).run,
  'action.js': async () => (await importOnce<{ runAction: Run }>('apps/action/run.ts')).runAction,
};

function recorder() {
  let text = '';
  return { write: (more: string) => (text += more), text: () => text.replace(/\n$/, '') };
}

/** Runs an entry from source in this process, with what `runDist` would give it. */
export async function runEntry(
  entry: keyof typeof ENTRIES,
  args: string[],
  cwd: string,
  variables: Record<string, string> = {},
) {
  if (BUILT) return runDist(entry, args, cwd, variables);
  const run = await ENTRIES[entry]();
  const env = bareEnv(variables);
  const [stdout, stderr] = [recorder(), recorder()];
  const given = {
    argv: ['node', entry, ...args],
    // `os.homedir()` asks the system, which knows only the worker's HOME.
    env: { XDG_CACHE_HOME: join(env.HOME, '.cache'), ...env },
    cwd: () => cwd,
    stdout,
    stderr,
  };
  const exitCode = await outside.asProcess(given, () => run(given));
  return { exitCode, stdout: stdout.text(), stderr: stderr.text() };
}
