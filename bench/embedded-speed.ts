// Times `embedded` with GNU time, with the model on disk: with no vectors, and then after edits to one tool.
// Usage: tsx bench/embedded-speed.ts DATA_FOLDER
import { execaSync } from 'execa';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHost } from '../src/host/create.ts';
import { modelFiles } from '../src/route/routers/offline/embedding/files.ts';
import { asFiles, DIST, project, routingSet, type Sample } from './support/project.ts';

const EDITS = ['Also lists node pools.', 'Results are sorted by name.', 'It needs the reader role.'];

const azure = routingSet(process.argv[2] ?? '.', 'azure');
const tools = azure.tools.slice(0, 120);
const own = azure.cases.filter(({ expect }) => expect === null || tools.some(({ name }) => name === expect));
const cases = Array.from({ length: 300 }, (_, index): Sample => {
  const { message, expect } = own[index % own.length] as Sample;
  return { message: index < own.length ? message : `Please: ${message}`, expect };
});

const cacheDir = mkdtempSync(join(tmpdir(), 'toolshift-bench-'));
process.once('exit', () => rmSync(cacheDir, { recursive: true }));
await modelFiles(
  undefined,
  createHost({ env: process.env, cacheDir, commands: false, progress: console.error }),
);
const repo = project(asFiles(tools, cases));

function measure(label: string, edit: string): void {
  repo.commit(
    asFiles(tools.with(5, { ...tools[5]!, description: `${tools[5]!.description} ${edit}` }), cases),
  );
  const command = ['node', join(DIST, 'cli.js'), 'review', '--router', 'embedded', '--cache-dir', cacheDir];
  const { stderr, exitCode } = execaSync('/usr/bin/time', ['--format', '%e %U %S %M', ...command], {
    cwd: repo.path,
    reject: false,
  });
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`The review was incomplete: ${stderr}`);
  const [wall, user = 0, system = 0, kilobytes = 0] = stderr.split('\n').at(-1)?.split(' ').map(Number) ?? [];
  console.log(
    `${label}: ${wall} s (${(user + system).toFixed(1)} s of CPU), ${Math.round(kilobytes / 1024)} MB`,
  );
}

measure('cold, 120 tools and 300 cases', 'Reads only.');
for (const edit of EDITS) measure('one tool edited', edit);
