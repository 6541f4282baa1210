// Node's module hooks for tests: https://nodejs.org/api/module.html#customization-hooks
import { transformSync } from 'amaro';
import { readFileSync } from 'node:fs';

const TESTS = new URL('../../', import.meta.url).href;
const GLOBALS = new URL('globals.js', import.meta.url).href;

export async function resolve(specifier, context, nextResolve) {
  // The package works only in jest's default runner.
  if (specifier === '@jest/globals') return { url: GLOBALS, shortCircuit: true };
  const resolved = await nextResolve(specifier, context);
  const isHelper = resolved.url.startsWith(TESTS) && resolved.url.endsWith('.ts');
  if (!isHelper || !context.parentURL?.startsWith(TESTS)) return resolved;
  // The runner ends each test file's URL with a query. Passing it on gives that file its own copy of the helpers,
  // so the `afterEach` and `afterAll` that they declare apply to every file which imports them.
  return { ...resolved, url: resolved.url + new URL(context.parentURL).search };
}

export function load(url, context, nextLoad) {
  const file = new URL(url);
  if (!file.pathname.endsWith('.ts')) return nextLoad(url, context);
  // Types are replaced by spaces, so stack traces and coverage need no source maps.
  const { code } = transformSync(readFileSync(file, 'utf8'), { mode: 'strip-only', filename: file.pathname });
  return { format: 'module', source: code, shortCircuit: true };
}
