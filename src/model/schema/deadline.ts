import { createContext, Script, type Context } from 'node:vm';
import { messageOf } from '../errors.ts';

// Honest work takes a few milliseconds. The rest is room for a busy runner.
const TIMEOUT_MS = 1_000;

let runner: { script: Script; context: Context } | undefined;

export type Failure = 'threw' | 'stalled';

/** Only `node:vm` can stop synchronous work, such as a pattern that backtracks. */
export function withinDeadline<T extends object>(work: () => T): T | Failure {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: TIMEOUT_MS }) as T;
  } catch (error) {
    return messageOf(error).includes('timed out') ? 'stalled' : 'threw';
  }
}
