import { createContext, Script } from 'node:vm';
import { isObject } from '../json.ts';
import { once } from '../memo.ts';

// An ordinary schema takes a few milliseconds. The rest is room for a busy runner.
const TIMEOUT_MS = 1_000;

const runner = once(() => ({ script: new Script('work()'), context: createContext() }));

export type Unfinished = 'threw' | 'stalled';

/** Only `node:vm` can stop synchronous work, such as a pattern that backtracks. */
export function withinDeadline<T extends object>(work: () => T): T | Unfinished {
  const { script, context } = runner();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: TIMEOUT_MS }) as T;
  } catch (error) {
    return isObject(error) && error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'stalled' : 'threw';
  }
}
