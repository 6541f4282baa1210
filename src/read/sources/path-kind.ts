import { foldKey } from '../documents/fields.ts';

export type PathKind = 'product' | 'example' | 'support' | 'dependency';

type Folders = readonly [PathKind, ReadonlySet<string>][];

/** Folders that mean the same wherever they are. Names are folded, so `__tests__` is `tests`. */
const ANYWHERE: Folders = [
  ['dependency', new Set(['nodemodules', 'sitepackages', '.venv', 'venv', '.yarn'])],
  ['support', new Set(['fixtures', 'mocks'])],
];
const TESTS: Folders = [['support', new Set(['test', 'tests'])]];
/** Under tools/, each of these is the subject of some tools. */
const OUTSIDE_TOOLS: Folders = [
  ['dependency', new Set(['vendor', 'thirdparty'])],
  ['example', new Set(['example', 'examples', 'samples', 'demo', 'demos'])],
];
const TESTS_OUTSIDE_TOOLS: Folders = [['support', new Set(['e2e', 'spec', 'testing', 'integrationtests'])]];
/** And under src/, so is each of these. */
const OUTSIDE_SOURCE: Folders = [
  ['support', new Set(['dist', 'build', 'out', '.next', 'coverage', 'doc', 'docs', 'website'])],
  ['support', new Set(['testdata', 'cassettes', 'recordings', 'bench', 'benchmarks', 'evals'])],
];
const GRAVEST_FIRST: PathKind[] = ['dependency', 'support', 'example'];
const TEST_FILE = /\.(test|spec|d|min|stories)\.[cm]?[jt]sx?$|_test\.(go|py)$|^test_.*\.py$|^conftest\.py$/;
const SNAPSHOT = /snap[^/]*\/[^/]*\.(json|jsonc|ya?ml)$|\.snap(shot)?(\.json|\.ya?ml)?$/i;
/** A glob such as `servers/x/*.json` says exactly which files are meant. A folder, or a glob from the root down, does not. */
const PRECISE_GLOB = /^(?!\*\*).*\.[^/]+$/;

export function isSnapshot(path: string): boolean {
  return SNAPSHOT.test(path);
}

/** Whether a file is part of what the repository ships. What `glob` spells out does not count against it. */
export function pathKind(path: string, glob: string = ''): PathKind {
  const spelt = glob.split(/[/{},]/);
  const folders = path.split('/');
  const file = folders.pop() ?? '';
  const above = (...names: string[]): string[] => {
    const at = folders.findIndex((folder) => names.includes(folder));
    return PRECISE_GLOB.test(glob) ? [] : at < 0 ? folders : folders.slice(0, at);
  };
  const kindsIn = (names: readonly string[], known: Folders): PathKind[] => {
    const folded = names.filter((name) => !spelt.includes(name)).map(foldKey);
    return known.filter(([, set]) => folded.some((name) => set.has(name))).map(([kind]) => kind);
  };
  const kinds = [
    ...kindsIn(folders, ANYWHERE),
    ...kindsIn(above('tools'), OUTSIDE_TOOLS),
    ...kindsIn(above('tools', 'src'), OUTSIDE_SOURCE),
    ...(isSnapshot(path)
      ? []
      : [...kindsIn(folders, TESTS), ...kindsIn(above('tools'), TESTS_OUTSIDE_TOOLS)]),
    ...(TEST_FILE.test(file) && !TEST_FILE.test(spelt.at(-1) ?? '') ? ['support'] : []),
  ];
  return GRAVEST_FIRST.find((kind) => kinds.includes(kind)) ?? 'product';
}
