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

export function asProcess(process, work) {
  return given.run(process, work);
}
