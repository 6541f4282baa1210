// Runs each case on the real packages. `npm test` holds Toolshift to the same outcomes.
// Usage: npx tsx conformance/publishing/run.ts FOLDER_WITH_THE_SDKS [PART_OF_A_TITLE]. Run by conformance/run.
import { execa } from 'execa';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { listedByServer, type Definition } from '../published.ts';
import { filesOf, signatureOf, type Case } from './case.ts';
import { GO } from './go.ts';
import { PYTHON } from './python.ts';
import { TYPESCRIPT } from './typescript.ts';

const [work = '', filter = ''] = process.argv.slice(2);

/** The environment of conformance/run that has the dependencies of this version. */
function pythonFor({ mcp = '', fastmcp = '' }: Case['packages']): string {
  const isOld = mcp.startsWith('1.') || fastmcp.startsWith('2.');
  return join(work, isOld ? 'python-1' : 'python', '.venv/bin/python');
}

async function install({ runs, packages }: Case, cwd: string): Promise<void> {
  const done = join(cwd, 'installed');
  if (runs === 'go') await execa('go', ['build', '-mod=mod', '-o', 'server'], { cwd });
  if (runs === 'go' || existsSync(done)) return;
  if (runs === 'python') {
    const options = ['--no-deps', '--no-compile', '--upgrade', '--target', '.', '-r', 'requirements.txt'];
    await execa(pythonFor(packages), ['-m', 'pip', 'install', ...options], { cwd });
  } else await execa('npm', ['install', '--no-package-lock', '--ignore-scripts', '--no-audit'], { cwd });
  await writeFile(done, '');
}

async function published({ runs, packages }: Case, cwd: string): Promise<Definition[]> {
  if (runs === 'go') return listedByServer({ command: join(cwd, 'server'), args: [], cwd });
  if (runs === 'python') return listedByServer({ command: pythonFor(packages), args: ['main.py'], cwd });
  if (runs === 'node') return listedByServer({ command: process.execPath, args: ['main.mjs'], cwd });
  const { stdout } = await execa(process.execPath, ['main.mjs'], { cwd, extendEnv: false, env: {} });
  return JSON.parse(stdout) as Definition[];
}

/** What really happened, if it is not the case's outcome. */
async function surpriseOf(one: Case): Promise<string | undefined> {
  const cwd = join(work, 'releases', Object.entries(one.packages).flat().join('-').replace(/[@/]/g, ''));
  await mkdir(cwd, { recursive: true });
  for (const [name, text] of Object.entries(filesOf(one))) await writeFile(join(cwd, name), text);
  await install(one, cwd);
  try {
    const tools = await published(one, cwd);
    const signatures = tools.map(signatureOf).join('; ');
    const { required = [] } = (tools[0]?.inputSchema ?? {}) as { required?: string[] };
    if (one.required && required.join() !== one.required.join()) return `${required.join(', ')} as required`;
    return signatures === one.outcome ? undefined : signatures;
  } catch (error) {
    const failure = inspect(error);
    return typeof one.outcome !== 'string' && one.outcome.test(failure) ? undefined : failure;
  }
}

let [passed, failed] = [0, 0];
for (const one of [...TYPESCRIPT, ...PYTHON, ...GO].filter(({ title }) => title.includes(filter))) {
  const surprise = await surpriseOf(one);
  if (surprise === undefined) passed++;
  else {
    console.log(`FAILED  ${one.title}\nexpected ${String(one.outcome)}, got ${surprise}`);
    failed++;
  }
}
console.log(`publishing: ${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
