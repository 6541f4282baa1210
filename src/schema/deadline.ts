import { createContext, Script, type Context } from 'node:vm';

// Honest work takes a few milliseconds. The rest is room for a busy runner.
const TIMEOUT_MS = 1_000;

let runner: { script: Script; context: Context } | undefined;

/** The result of `work`, or undefined if it throws or is stopped, as a backtracking pattern has to be. */
export function withinDeadline<T>(work: () => T): T | undefined {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: TIMEOUT_MS }) as T;
  } catch {
    return undefined;
  }
}
