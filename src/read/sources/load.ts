import { globMatcher, isGlob, normalPath } from '../../host/revision/globs.ts';
import { hasExtension } from '../../host/revision/search.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import { InputError } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import { spansIn } from '../../model/text/lines.ts';
import { grouped } from '../../model/text/phrases.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import type { Prose } from '../../model/tool.ts';
import type { ToolsetEntry } from '../config/plan.ts';
import { readCode } from './code/index.ts';
import { DATA_EXTENSIONS, readToolFiles } from './files/index.ts';
import { pathKind, type PathKind } from './path-kind.ts';
import { asOneToolset, DEFAULT_TOOLSET, groupByPackage } from './toolsets.ts';
import type { Definitions, LoadedToolset } from './types.ts';

const CODE_EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.py', '.go'];
const NOTHING: Definitions = { tools: [], instructions: [], agents: [], notices: [] };

export interface LoadedToolsets {
  toolsets: LoadedToolset[];
  notices: string[];
}

async function readStatic(
  entry: ToolsetEntry,
  revision: Revision,
  expected: ReadonlySet<string>,
  kind: PathKind,
): Promise<LoadedToolsets> {
  const globs = entry.locations.tools;
  const globOf = globs ? globMatcher(globs) : (): string => '';
  const include = (path: string): boolean => {
    const glob = globOf(path);
    return glob !== undefined && pathKind(path, glob) === kind;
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
  const toolsets =
    whole === undefined
      ? groupByPackage(entry, revision, code, files)
      : [asOneToolset(entry, whole, code, files)];
  return { toolsets, notices: code.notices };
}

async function readDefinitions(
  entry: ToolsetEntry,
  revision: Revision,
  expected: ReadonlySet<string>,
  host: Host,
): Promise<LoadedToolsets> {
  if (entry.locations.server ?? entry.locations.command) {
    const { readRunning } = await import('./server/index.ts');
    const { tools, instructions, notices } = await readRunning(entry.locations, revision, entry.place, host);
    const name = entry.name ?? DEFAULT_TOOLSET;
    return {
      toolsets: [{ name, entry, tools, instructions: instructions[0], folder: '', agent: false }],
      notices,
    };
  }
  const product = await readStatic(entry, revision, expected, 'product');
  if (product.toolsets.some(({ tools }) => tools.length > 0)) return product;
  // A library's only tools may be those of its examples.
  const examples = await readStatic(entry, revision, expected, 'example');
  return {
    toolsets: examples.toolsets.map((toolset) => ({ ...toolset, example: true })),
    notices: [...new Set([...product.notices, ...examples.notices])],
  };
}

async function readSystemPrompt(
  { locations, place }: ToolsetEntry,
  revision: Revision,
): Promise<Prose | undefined> {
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

function chosen({ name, chooses, place }: ToolsetEntry, toolsets: LoadedToolset[]): LoadedToolset[] {
  if (!chooses || name === undefined) return toolsets;
  const toolset = toolsets.length === 1 ? toolsets[0] : toolsets.find((candidate) => candidate.name === name);
  if (toolset) return [{ ...toolset, name }];
  const names = toolsets.map((candidate) => candidate.name);
  throw new InputError(
    `No toolset \`${name}\` was found.`,
    didYouMean(name, names, 'Give it `tools:`, `server:` or `command:`.'),
    place,
  );
}

/** The toolsets that one entry of the config stands for. `expected` are the files that hold tools on the other side. */
export async function loadToolsets(
  entry: ToolsetEntry,
  revision: Revision,
  expected: ReadonlySet<string>,
  host: Host,
): Promise<LoadedToolsets> {
  const { toolsets, notices } = await readDefinitions(entry, revision, expected, host);
  const crowded = toolsets.find(({ tools }) => tools.length > LIMITS.tools);
  if (crowded) {
    throw new InputError(
      `The toolset \`${crowded.name}\` has more than ${grouped(LIMITS.tools)} tools.`,
      'Split it with `toolsets:` in toolshift.yml.',
      { file: crowded.tools[0]?.file ?? entry.place.file },
    );
  }
  const system = await readSystemPrompt(entry, revision);
  return {
    toolsets: chosen(entry, toolsets).map((toolset) => ({ ...toolset, system: system ?? toolset.system })),
    notices,
  };
}
