import { foldKey } from '../documents/fields.ts';

const FOREIGN_FOLDERS = new Set([
  'nodemodules',
  'vendor',
  'thirdparty',
  'sitepackages',
  '.venv',
  'venv',
  '.yarn',
]);
const OTHER_FOLDERS = new Set([
  ...['dist', 'build', 'out', '.next', 'coverage', 'doc', 'docs', 'website'],
  ...['fixtures', 'testdata', 'mocks', 'cassettes', 'recordings', 'bench', 'benchmarks', 'evals'],
]);
const TEST_FOLDERS = new Set(['test', 'tests', 'e2e', 'spec', 'testing', 'integrationtests']);
const EXAMPLE_FOLDERS = new Set(['example', 'examples', 'samples', 'demo', 'demos']);
const TEST_FILE = /\.(test|spec|d|min|stories)\.[cm]?[jt]sx?$|_test\.(go|py)$|^test_.*\.py$|^conftest\.py$/;
const SNAPSHOT = /snap[^/]*\/[^/]*\.(json|jsonc|ya?ml)$|\.snap(shot)?(\.json|\.ya?ml)?$/i;

export type PathKind = 'product' | 'example' | 'aside' | 'foreign';

export function isSnapshot(path: string): boolean {
  return SNAPSHOT.test(path);
}

/** Whether a file is part of what the repository ships. What `glob` spells out does not count against it. */
export function kindOf(path: string, glob: string = ''): PathKind {
  const spelt = glob.split(/[/{},]/);
  const segments = path.split('/');
  const file = segments.pop() ?? '';
  const folders = segments.filter((folder) => !spelt.includes(folder)).map(foldKey);
  const within = (names: Set<string>): boolean => folders.some((folder) => names.has(folder));

  if (within(FOREIGN_FOLDERS)) return 'foreign';
  // Under src/ or tools/, a folder called build or docs holds the tools for builds or docs.
  const source = folders.findIndex((folder) => folder === 'src' || folder === 'tools');
  const outer = source < 0 ? folders : folders.slice(0, source);
  if (
    outer.some((folder) => OTHER_FOLDERS.has(folder)) ||
    folders.includes('fixtures') ||
    folders.includes('mocks')
  )
    return 'aside';
  if (within(TEST_FOLDERS) && !isSnapshot(path)) return 'aside';
  if (TEST_FILE.test(file) && !TEST_FILE.test(spelt.at(-1) ?? '')) return 'aside';
  return within(EXAMPLE_FOLDERS) ? 'example' : 'product';
}
