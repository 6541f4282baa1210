import type { Revision } from '../../../host/revision/types.ts';
import { InputError } from '../../../model/errors.ts';
import { pathKind } from '../path-kind.ts';
import { readOrReuse, type Keeper } from '../reuse/index.ts';
import type { Definitions, Source } from '../types.ts';
import { findCandidates, type CodeSelection } from './files.ts';
import { languageOf } from './languages/index.ts';
import { pathsTo } from './linked.ts';
import { readCandidates } from './rounds.ts';

/** The skipped folders that are part of the program once it imports them, as a glob. Tests never are. */
const IMPORTABLE_FOLDERS =
  '{vendor,_vendor,third_party,third-party,thirdparty,example,examples,samples,demo,demos,build,dist,out,doc,docs,website,coverage,recordings,bench,benchmarks,evals}';

/**
 * The tools, agents and server instructions that source files declare. None of the code is run.
 * `expected` are files that are known to have declared tools, which may not be passed over.
 * `isInReach` says which files the config does not rule out, though they may be in a skipped folder.
 */
export async function readCode(
  revision: Revision,
  selected: (path: string) => boolean,
  expected: ReadonlySet<string> = new Set(),
  keeper: Keeper = {},
  isInReach: (path: string) => boolean = () => false,
): Promise<Definitions> {
  const selection: CodeSelection = (path) => {
    if (pathsTo(revision, path).some(selected)) return 'selected';
    return isInReach(path) && pathKind(path, IMPORTABLE_FOLDERS) === 'product' ? 'importable' : 'excluded';
  };
  const candidates = await findCandidates(revision, selection);
  const { found, passedOver, unparsed } = await readOrReuse(
    revision,
    {
      given: ['code', candidates],
      selection,
      isWorthStoring: candidates.length > 0,
      read: (watched, asked) => readCandidates(watched, candidates, asked),
    },
    keeper,
  );
  const listed = new Set(
    [...found.tools, ...found.agents.flatMap(({ tools }) => tools)].map(({ file }) => file),
  );
  for (const [file, reason] of passedOver) {
    if (expected.has(file) && !listed.has(file))
      throw new InputError(reason, 'Split it, or read the tools with `server:` in toolshift.yml.', { file });
  }
  const broken = unparsed.find(({ place }) => expected.has(place?.file ?? ''));
  if (broken) throw new InputError(broken.explanation, '', broken.place);
  return found;
}

export const sourceCode: Source = {
  precedence: 20,
  wantsFile: (path) => languageOf(path) !== undefined,
  read: ({ revision, selection: { include, expected, globOf }, host }) =>
    readCode(revision, include, expected, host, (path) => globOf?.(path) !== undefined),
};
