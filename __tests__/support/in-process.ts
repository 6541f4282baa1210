import { join } from 'node:path';
import { bareEnv, runDist } from './dist.ts';
import { asProcess } from './runner/global-process.js';

/** With this switch, the same tests start the entries of dist/ as real processes. */
const BUILT = process.env.TOOLSHIFT_TEST_BUILT === '1';

const ENTRIES = {
  'cli.js': async () => (await import('../../src/apps/cli/run.ts')).run,
  'action.js': async () => (await import('../../src/apps/action/run.ts')).runAction,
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
  const exitCode = await asProcess(given, () => run(given));
  return { exitCode, stdout: stdout.text(), stderr: stderr.text() };
}
