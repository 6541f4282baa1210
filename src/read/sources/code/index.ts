import type { Revision } from '../../../host/revision/types.ts';
import { InputError } from '../../../model/errors.ts';
import type { Definitions, Source } from '../types.ts';
import { CODE_EXTENSIONS, languageOf } from './languages/index.ts';
import { modulePath, pathsTo } from './linked.ts';
import { evaluationOf, type Keeper } from './reuse/index.ts';

/** A file with none of these is read only if another imports it. */
const TOOL_WORDS = [
  'tool',
  'Tool',
  'TOOL',
  'Agent',
  'mcp',
  'Mcp',
  'MCP',
  'inputSchema',
  'input_schema',
  'parameters',
];

function isCode(path: string): boolean {
  // A project template, such as `{{cookiecutter.name}}/server.py`, is not code yet.
  return !path.includes('{{') && !languageOf(path)?.typesOnlyFile?.test(path);
}

/**
 * The tools, agents and server instructions that source files declare. None of the code is run.
 * `expected` are files that are known to have declared tools, which may not be passed over.
 */
export async function readCode(
  revision: Revision,
  selected: (path: string) => boolean,
  expected: ReadonlySet<string> = new Set(),
  keeper: Keeper = {},
): Promise<Definitions> {
  const include = (path: string): boolean => pathsTo(revision, path).some(selected);
  const candidates = (await revision.search(TOOL_WORDS, CODE_EXTENSIONS)).filter(
    (path) => modulePath(revision, path) === path && include(path) && isCode(path),
  );
  const { found, passedOver } = await evaluationOf(revision, candidates, include, keeper);
  const listed = new Set(
    [...found.tools, ...found.agents.flatMap(({ tools }) => tools)].map(({ file }) => file),
  );
  for (const [file, reason] of passedOver) {
    if (expected.has(file) && !listed.has(file))
      throw new InputError(reason, 'Split it, or read the tools with `server:` in toolshift.yml.', { file });
  }
  return found;
}

export const sourceCode: Source = {
  precedence: 20,
  wantsFile: (path) => languageOf(path) !== undefined,
  read: ({ revision, selection, host }) => readCode(revision, selection.include, selection.expected, host),
};
