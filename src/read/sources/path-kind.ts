import { foldKey } from '../documents/fields.ts';
import { LANGUAGES } from './code/languages/index.ts';

/** `support` is tests, docs and build output; `dependency` is other people's code. */
export type PathKind = 'product' | 'example' | 'support' | 'dependency';

/** Folder names by what they mean. The names are folded, so `__tests__` is `tests`. */
type FolderKinds = readonly [PathKind, ReadonlySet<string>][];

const ANYWHERE: FolderKinds = [
  ['dependency', new Set(['nodemodules', 'sitepackages', '.venv', 'venv', '.yarn'])],
  ['support', new Set(['fixtures', 'mocks'])],
];
const TESTS: FolderKinds = [['support', new Set(['test', 'tests'])]];
/** These mean nothing below tools/, where `tools/examples/` holds tools that work with examples. */
const OUTSIDE_TOOLS: FolderKinds = [
  ['dependency', new Set(['vendor', 'thirdparty'])],
  ['example', new Set(['example', 'examples', 'samples', 'demo', 'demos'])],
];
const TESTS_OUTSIDE_TOOLS: FolderKinds = [
  ['support', new Set(['e2e', 'spec', 'testing', 'integrationtests'])],
];
/** These mean nothing below tools/ or src/, for the same reason. */
const OUTSIDE_SOURCE: FolderKinds = [
  ['support', new Set(['dist', 'build', 'out', '.next', 'coverage', 'doc', 'docs', 'website'])],
  ['support', new Set(['testdata', 'cassettes', 'recordings', 'bench', 'benchmarks', 'evals'])],
];
/** A path that is of several kinds counts as the first of them. */
const KIND_ORDER: PathKind[] = ['dependency', 'support', 'example'];

const IN_SNAPSHOT_FOLDER = /snap[^/]*\/[^/]*\.(json|jsonc|ya?ml)$/i;
const SNAPSHOT_EXTENSION = /\.snap(shot)?(\.json|\.ya?ml)?$/i;
/** A glob such as `servers/x/*.json` says exactly which files are meant. A folder, or a glob from the root down, does not. */
const PRECISE_GLOB = /^(?!\*\*).*\.[^/]+$/;

export function isSnapshot(path: string): boolean {
  return IN_SNAPSHOT_FOLDER.test(path) || SNAPSHOT_EXTENSION.test(path);
}

function isSupportFile(name: string): boolean {
  return LANGUAGES.some((language) => language.supportFile.test(name));
}

/** Whether a file is part of what the repository ships. What `glob` spells out does not count against it. */
export function pathKind(path: string, glob: string = ''): PathKind {
  const spelt = glob.split(/[/{},]/);
  const folders = path.split('/');
  const file = folders.pop() ?? '';
  const above = (...names: string[]): string[] => {
    if (PRECISE_GLOB.test(glob)) return [];
    const at = folders.findIndex((folder) => names.includes(folder));
    return at < 0 ? folders : folders.slice(0, at);
  };
  const kindsIn = (names: readonly string[], known: FolderKinds): PathKind[] => {
    const folded = names.filter((name) => !spelt.includes(name)).map(foldKey);
    return known.filter(([, set]) => folded.some((name) => set.has(name))).map(([kind]) => kind);
  };
  const kinds = [
    ...kindsIn(folders, ANYWHERE),
    ...kindsIn(above('tools'), OUTSIDE_TOOLS),
    ...kindsIn(above('tools', 'src'), OUTSIDE_SOURCE),
    // Snapshots of tools are kept among the tests, and are read there.
    ...(isSnapshot(path)
      ? []
      : [...kindsIn(folders, TESTS), ...kindsIn(above('tools'), TESTS_OUTSIDE_TOOLS)]),
    ...(isSupportFile(file) && !isSupportFile(spelt.at(-1) ?? '') ? ['support'] : []),
  ];
  return KIND_ORDER.find((kind) => kinds.includes(kind)) ?? 'product';
}
