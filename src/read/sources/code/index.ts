import type { Revision } from '../../../host/revision/types.ts';
import { InputError } from '../../../model/errors.ts';
import type { Definitions } from '../types.ts';
import { recall, remember } from './reuse.ts';
import { LANGUAGES, readCandidates } from './rounds.ts';

/** A file with none of these is read only if another imports it. */
const WORDS = [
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

/** Declarations of types, and templates of projects, which are not code yet. */
const NOT_CODE = /\.d\.[cm]?ts$|\{\{/;

/**
 * The tools, agents and server instructions that source files declare. None of the code is run.
 * `expected` are files that are known to have declared tools, which may not be passed over.
 */
export async function readCode(
  revision: Revision,
  include: (path: string) => boolean,
  expected: ReadonlySet<string> = new Set(),
): Promise<Definitions> {
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  const candidates = (await revision.search(WORDS, extensions)).filter(
    (path) => include(path) && !NOT_CODE.test(path),
  );
  const { found, passedOver } =
    recall(revision, candidates, include) ?? remember(await readCandidates(revision, candidates, include));
  const listed = new Set(
    [...found.tools, ...found.agents.flatMap(({ tools }) => tools)].map(({ file }) => file),
  );
  for (const [file, reason] of passedOver) {
    if (expected.has(file) && !listed.has(file))
      throw new InputError(reason, 'Split it, or read the tools with `server:` in toolshift.yml.', { file });
  }
  return found;
}
