// Jest's Node environment, with none of this machine's settings, and with one copy of the source for all the
// test files of a worker. This module runs once in each worker, outside the sandboxes that jest gives to tests.
import { TestEnvironment } from 'jest-environment-node';
import { AsyncLocalStorage } from 'node:async_hooks';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { register } from 'tsx/esm/api';

const KEPT_VARIABLES = /^(PATH|TMPDIR|NODE_ENV|NODE_V8_COVERAGE|JEST_.*|TOOLSHIFT_TEST_.*)$/;

const home = mkdtempSync(join(tmpdir(), 'toolshift-test-home-'));
process.once('exit', () => rmSync(home, { recursive: true, force: true }));
for (const name of Object.keys(process.env)) if (!KEPT_VARIABLES.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: home, GIT_CONFIG_NOSYSTEM: '1', HF_HUB_OFFLINE: '1' });

// Git, the providers' SDKs and the @actions packages use the global `process`, whichever one Toolshift is given.
// So within `asProcess` the global one answers as the given one does, even while several runs overlap.
const given = new AsyncLocalStorage();
const own = { env: process.env, cwd: process.cwd.bind(process), stdout: process.stdout };
const current = () => given.getStore() ?? own;

let hooks;

const outside = {
  importSource(path) {
    hooks ??= register();
    return import(new URL(`../../src/${path}`, import.meta.url).href);
  },
  asProcess: (process, work) => given.run(process, work),
};

const write = own.stdout.write.bind(own.stdout);
own.stdout.write = (...args) => (given.getStore() ? current().stdout.write(args[0]) : write(...args));
process.cwd = () => current().cwd();
Object.defineProperty(process, 'env', { get: () => current().env, enumerable: true });

export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.outside = outside;
  }
}
