// Given to `node --import`, this appends the URL of each module that the process loads to $LOADED_MODULES.
import { appendFileSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// A server that Toolshift starts inherits NODE_OPTIONS, but not the other variable.
if (isMainThread && process.env.LOADED_MODULES) register(import.meta.url);

export function load(url, context, nextLoad) {
  appendFileSync(process.env.LOADED_MODULES, `${url}\n`);
  return nextLoad(url, context);
}
