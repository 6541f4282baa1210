import type { Entry } from '../config/plan.ts';
import { InputError } from '../errors.ts';
import type { Host } from '../host/types.ts';
import { LIMITS } from '../limits.ts';
import { globMatcher, isGlob, normalPath } from '../revision/globs.ts';
import { hasExtension } from '../revision/search.ts';
import type { Revision } from '../revision/types.ts';
import { spansIn } from '../text/lines.ts';
import { grouped } from '../text/phrases.ts';
import { didYouMean } from '../text/suggest.ts';
import type { Prose } from '../toolset/types.ts';
import { readCode } from './code/index.ts';
import { DATA_EXTENSIONS, readToolFiles } from './files/index.ts';
import { asOneToolset, DEFAULT_TOOLSET, groupByPackage, type Group } from './group.ts';
import { kindOf, type PathKind } from './ignored.ts';
import type { Found } from './types.ts';

const CODE_EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.py', '.go'];
const NOTHING: Found = { tools: [], instructions: [], agents: [], notices: [] };

export interface Loaded {
  groups: Group[];
  notices: string[];
}

async function readStatic(
  entry: Entry,
  revision: Revision,
  expected: ReadonlySet<string>,
  kind: PathKind,
): Promise<Loaded> {
  const globs = entry.locations.tools;
  const globOf = globs ? globMatcher(globs) : (): string => '';
  const include = (path: string): boolean => {
    const glob = globOf(path);
    return glob !== undefined && kindOf(path, glob) === kind;
  };
  const paths = (globs ?? []).filter((glob) => !isGlob(glob)).map(normalPath);
  const named = new Set(
    paths.filter((path) => revision.files.has(path) && !hasExtension(path, CODE_EXTENSIONS)),
  );
  const onlyData = globs?.length === named.size;
  const [code, files] = await Promise.all([
    onlyData ? NOTHING : readCode(revision, include, expected),
    readToolFiles(revision, {
      include,
      named,
      expected,
      globbed: (path) => hasExtension(globOf(path) ?? '', DATA_EXTENSIONS),
    }),
  ]);
  const whole = entry.chooses ? undefined : entry.name;
  const groups =
    whole === undefined ? groupByPackage(revision, code, files) : [asOneToolset(whole, code, files)];
  return { groups, notices: code.notices };
}

async function readDefinitions(
  entry: Entry,
  revision: Revision,
  expected: ReadonlySet<string>,
  host: Host,
): Promise<Loaded> {
  if (entry.locations.server ?? entry.locations.command) {
    const { readRunning } = await import('./server/index.ts');
    const { tools, instructions, notices } = await readRunning(entry.locations, revision, entry.place, host);
    const name = entry.name ?? DEFAULT_TOOLSET;
    return { groups: [{ name, tools, instructions: instructions[0], folder: '', agent: false }], notices };
  }
  const product = await readStatic(entry, revision, expected, 'product');
  if (product.groups.some(({ tools }) => tools.length > 0)) return product;
  // A library's only tools may be those of its examples.
  const examples = await readStatic(entry, revision, expected, 'example');
  return {
    groups: examples.groups.map((group) => ({ ...group, example: true })),
    notices: [...new Set([...product.notices, ...examples.notices])],
  };
}

async function readSystemPrompt({ locations, place }: Entry, revision: Revision): Promise<Prose | undefined> {
  if (locations.system === undefined) return undefined;
  const file = normalPath(locations.system);
  if (!revision.files.has(file)) {
    throw new InputError(
      `The system prompt \`${file}\` does not exist.`,
      'Give `system:` a path from the root of the repository.',
      place,
    );
  }
  const text = await revision.read(file);
  return { text: text.replaceAll('\r\n', '\n'), span: spansIn(file, text)(0, text.length) };
}

function chosen({ name, chooses, place }: Entry, groups: Group[]): Group[] {
  if (!chooses || name === undefined) return groups;
  const group = groups.length === 1 ? groups[0] : groups.find((candidate) => candidate.name === name);
  if (group) return [{ ...group, name }];
  const names = groups.map((candidate) => candidate.name);
  throw new InputError(
    `No toolset \`${name}\` was found.`,
    didYouMean(name, names, 'Give it `tools:`, `server:` or `command:`.'),
    place,
  );
}

/** The toolsets that one entry of the config stands for. `expected` are the files that hold tools on the other side. */
export async function loadToolsets(
  entry: Entry,
  revision: Revision,
  expected: ReadonlySet<string>,
  host: Host,
): Promise<Loaded> {
  const { groups, notices } = await readDefinitions(entry, revision, expected, host);
  const crowded = groups.find(({ tools }) => tools.length > LIMITS.tools);
  if (crowded) {
    throw new InputError(
      `The toolset \`${crowded.name}\` has more than ${grouped(LIMITS.tools)} tools.`,
      'Split it with `toolsets:` in toolshift.yml.',
      { file: crowded.tools[0]?.file ?? entry.place.file },
    );
  }
  const system = await readSystemPrompt(entry, revision);
  return {
    groups: chosen(entry, groups).map((group) => ({ ...group, system: system ?? group.system })),
    notices,
  };
}
