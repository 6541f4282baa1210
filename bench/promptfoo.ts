// Toolshift beside promptfoo, on 100 real tools and a stand-in model. docs/figures.md has the method and the results.
// Usage: npx tsx bench/promptfoo.ts DATA_FOLDER PROMPTFOO_FOLDER [--only cost|unedited] [--runs N]
import { execa } from 'execa';
import { networkInterfaces } from 'node:os';
import { parseArgs } from 'node:util';
import { promptfoo, toolshift } from './promptfoo/contenders.ts';
import { compareCost } from './promptfoo/cost.ts';
import { modelByMeaning } from './promptfoo/meaning.ts';
import { azureSuite } from './promptfoo/suite.ts';
import { compareOnUneditedTools } from './promptfoo/unedited.ts';

const {
  positionals: [data, installation],
  values: { only, runs },
} = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, runs: { type: 'string', default: '3' } },
});
if (!data || !installation)
  throw new Error('Name the data folder, and the folder that promptfoo is installed in.');
if (only && only !== 'cost' && only !== 'unedited') throw new Error('`--only` takes `cost` or `unedited`.');
if (!/^[1-9]\d*$/.test(runs)) throw new Error('`--runs` takes a whole number from 1.');

// The first use downloads the embedding model, so it comes before the network is cut off.
const byMeaning = only === 'cost' ? undefined : await modelByMeaning();

// promptfoo posts telemetry even when that is switched off, so all that follows runs where only loopback exists.
if (!process.env.TOOLSHIFT_BENCH_ISOLATED) {
  const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { exitCode, originalMessage } = await execa(
    'unshare',
    ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...self],
    { stdio: 'inherit', env: { TOOLSHIFT_BENCH_ISOLATED: '1' }, reject: false },
  );
  if (exitCode === undefined) throw new Error(originalMessage);
  process.exit(exitCode);
}
if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('The network is not loopback alone.');

const suite = azureSuite(data);
const contenders = { ours: toolshift(), theirs: promptfoo(installation) };
if (only !== 'unedited') await compareCost(suite, contenders, Number(runs));
if (byMeaning) await compareOnUneditedTools(suite, contenders, byMeaning);
