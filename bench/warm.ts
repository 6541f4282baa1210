// Times the review of an unrelated pull request on real repositories, beside one on the bundled example. The cache
// holds only what a run on the base left there. Each time is the median of several runs, which take turns.
// Usage: tsx bench/warm.ts CLONE[:SOURCE_FILE]...
// A comment is added to SOURCE_FILE, which should be one that no tool is made from.
import { execaSync } from 'execa';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { DIST, project } from './support/project.ts';

const RUNS = 9;
const EXAMPLE = resolve(import.meta.dirname, '../examples/support-desk/base');
const AUTHOR = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];

interface Change {
  label: string;
  cwd: string;
  base: string;
  head: string;
  /** The cache after a run on the base. */
  cache: string;
}

const scratch = mkdtempSync(join(tmpdir(), 'toolshift-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** The seconds of wall time and of CPU time. */
function review({ cwd, base, head, cache }: Change): number[] {
  const flags = [
    '--base',
    base,
    '--head',
    head,
    '--router',
    'lexical',
    '--cache-dir',
    cache,
    '--format',
    'json',
  ];
  const command = ['--format', '%e %U %S', 'node', join(DIST, 'cli.js'), 'review', ...flags];
  const { stdout, stderr } = execaSync('/usr/bin/time', command, { cwd });
  if (JSON.parse(stdout).subject !== 'nothing') throw new Error(`The change in ${cwd} is not unrelated.`);
  const [wall = NaN, user = NaN, system = NaN] = stderr.split('\n').at(-1)?.split(' ').map(Number) ?? [];
  return [wall, user + system];
}

/** One pull request for each file, made in a clone without a checkout. */
function changesOf(name: string, repository: string, files: readonly string[]): Change[] {
  const [cwd, cache] = [join(scratch, name), join(scratch, `${name}-cache`)];
  execaSync('git', ['clone', '--quiet', '--shared', '--no-checkout', repository, cwd]);
  const git = (args: string[], input?: string): string =>
    execaSync('git', [...AUTHOR, ...args], { cwd, input }).stdout;
  const base = git(['rev-parse', 'HEAD']);
  const [, cold] = review({ label: name, cwd, base, head: base, cache });
  console.log(`${name}, with an empty cache: ${cold?.toFixed(2)} s of CPU`);
  return files.map((file) => {
    const text = `${git(['show', `${base}:${file}`])}\n${file.endsWith('.py') ? '#' : '//'} A remark.\n`;
    git(['read-tree', base]);
    git(['update-index', '--cacheinfo', `100644,${git(['hash-object', '-w', '--stdin'], text)},${file}`]);
    const head = git(['commit-tree', '-p', base, '-m', 'Change', git(['write-tree', '--missing-ok'])]);
    return { label: `${name}, ${file}`, cwd, base, head, cache };
  });
}

function withOwnCache(change: Change): number[] {
  const cache = mkdtempSync(join(scratch, 'cache-'));
  if (readdirSync(scratch).includes(basename(change.cache))) cpSync(change.cache, cache, { recursive: true });
  return review({ ...change, cache });
}

const exampleFiles = readdirSync(EXAMPLE).map((name) => [name, readFileSync(join(EXAMPLE, name), 'utf8')]);
const example = project({ ...Object.fromEntries(exampleFiles), 'README.md': 'A desk.\n' });
const changes = [
  ...changesOf('example', example.path, ['README.md']),
  ...process.argv.slice(2).flatMap((argument) => {
    const [clone = '', ...sources] = argument.split(':');
    return changesOf(basename(clone), resolve(clone), ['README.md', ...sources]);
  }),
];

const rounds = Array.from({ length: RUNS }, () => changes.map(withOwnCache));
const median = (row: number, column: number): number =>
  rounds.map((round) => round[row]?.[column] ?? NaN).toSorted((a, b) => a - b)[RUNS >> 1] ?? NaN;
changes.forEach(({ label }, row) => {
  const [wall, cpu] = [0, 1].map(
    (column) =>
      `${median(row, column).toFixed(2)} s (${(median(row, column) / median(0, column)).toFixed(1)}x)`,
  );
  console.log(`${label}: ${wall} of wall time, ${cpu} of CPU`);
});
