// Git, the providers' SDKs and the @actions packages use the global `process`, whichever one Toolshift is given.
// So within `asProcess` the global one answers as the given one does, even while several runs overlap.
import { AsyncLocalStorage } from 'node:async_hooks';

const given = new AsyncLocalStorage();
const own = { env: process.env, cwd: process.cwd.bind(process) };
const current = () => given.getStore() ?? own;

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (...args) => (given.getStore() ? current().stdout.write(args[0]) : write(...args));
process.cwd = () => current().cwd();
Object.defineProperty(process, 'env', { get: () => current().env, enumerable: true });

let running = 0;

export async function asProcess(process, work) {
  running++;
  try {
    return await given.run(process, work);
  } finally {
    // While it is enabled, the storage slows every promise of the worker.
    if (--running === 0) given.disable();
  }
}
