// Runs once in each worker, before its first test file.
import { mkdtempSync, rmSync } from 'node:fs';
import { register } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const KEPT_VARIABLES = /^(PATH|TMPDIR|NODE_ENV|NODE_V8_COVERAGE|JEST_.*|TOOLSHIFT_TEST_.*)$/;

// No test may see this machine's keys, caches, models or git settings.
const home = mkdtempSync(join(tmpdir(), 'toolshift-test-home-'));
process.once('exit', () => rmSync(home, { recursive: true, force: true }));
for (const name of Object.keys(process.env)) if (!KEPT_VARIABLES.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: home, GIT_CONFIG_NOSYSTEM: '1', HF_HUB_OFFLINE: '1' });

register('./loader.js', import.meta.url);

// A worker ends when jest disconnects it, even if a socket is still open.
process.once('disconnect', () => process.exit());
