import { isGlob } from '../../host/revision/globs.ts';
import type { Revision, Revisions } from '../../host/revision/types.ts';
import type { Case } from '../../model/case.ts';
import { groupBy, mapInTurn } from '../../model/collections.ts';
import { attempt, remarkedList, remarked, type Gap, type Remarked } from '../../model/remarks.ts';
import { counted, listed } from '../../model/text/phrases.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { assignCases, withDistinctIds, type CandidateToolset } from '../cases/assign.ts';
import { caseFiles } from '../cases/find.ts';
import { parseCases } from '../cases/parse.ts';
import type { SidePlan } from '../config/plan.ts';
import type { LoadedToolset } from '../sources/types.ts';
import type { ToolsetPair } from './pair.ts';

export interface LoadedCases {
  byToolset: Map<string, Case[]>;
  /** Files that could not be read. */
  broken: Set<string>;
  /** Toolsets whose `cases:` matches no file. */
  misdirected: Set<string>;
}

/** The toolset's `cases:` globs. One that has no tools on this side has no use for them. */
function caseGlobsOf({ tools, entry }: LoadedToolset): string[] {
  return tools.length > 0 ? (entry.locations.cases ?? []) : [];
}

/** A gap if the toolset's `cases:` leads to no file, or has a plain path that does not exist. */
function unmatchedGlobs(toolset: LoadedToolset, revision: Revision): Gap[] {
  const { name, entry } = toolset;
  const globs = caseGlobsOf(toolset);
  // A fork's head also has the base's paths, and a glob may well match nothing yet.
  const mistyped = globs.filter(
    (path) => !entry.inherited && !isGlob(path) && caseFiles(revision, [path]).length === 0,
  );
  const unmatched = caseFiles(revision, entry.locations.cases).length === 0 ? globs : mistyped;
  const [first] = unmatched;
  if (first === undefined) return [];
  const remedy = didYouMean(
    first,
    caseFiles(revision, undefined),
    'Give paths from the root of the repository.',
  );
  return [
    { stage: 'cases', toolset: name, message: `No file matches the cases ${listed(unmatched)}. ${remedy}` },
  ];
}

async function readCaseFile(
  file: string,
  revision: Revision,
  candidates: CandidateToolset[],
): Promise<Remarked<[string, Case][]>> {
  const parsed = await parseCases(file, await revision.read(file));
  const notices = parsed.skipped.slice(0, 1).map(({ line, reason }) => ({
    message: `${counted(parsed.skipped.length, 'row')} of \`${file}\` cannot be used. The first is on line ${line}: ${reason}.`,
  }));
  return remarked(assignCases(parsed, candidates), { notices });
}

/** One side's cases, each given to the toolsets that it is for. */
export async function loadCases(
  pairs: readonly ToolsetPair[],
  side: keyof Revisions,
  revision: Revision,
  plan: SidePlan,
): Promise<Remarked<LoadedCases>> {
  const candidates = pairs.map((pair): CandidateToolset => {
    const { name, folder, entry, tools } = pair[side];
    return {
      name,
      folder,
      tools: new Set([...pair.base.tools, ...pair.head.tools].map((tool) => tool.name)),
      present: new Set(tools.map((tool) => tool.name)),
      discovers: caseGlobsOf(pair[side]).length === 0,
      files: new Set(caseFiles(revision, entry.locations.cases)),
      profiles: Object.keys(plan.settingsFor(name).profiles),
    };
  });
  const gaps = pairs.flatMap((pair) => unmatchedGlobs(pair[side], revision));
  const files = [...new Set(candidates.flatMap((candidate) => [...candidate.files]))];
  const read = await mapInTurn(files, (file) =>
    attempt('cases', undefined, () => readCaseFile(file, revision, candidates)),
  );
  const assigned = groupBy(remarkedList(read).value, ([toolset]) => toolset);
  const casesOf = (name: string): Case[] =>
    withDistinctIds((assigned.get(name) ?? []).map(([, each]) => each));
  const cases = {
    byToolset: new Map(candidates.map(({ name }) => [name, casesOf(name)])),
    broken: new Set(files.filter((_, index) => !read[index]?.value)),
    misdirected: new Set(gaps.flatMap(({ toolset }) => toolset ?? [])),
  };
  return remarked(cases, { gaps }, ...read);
}

/** The base's cases to set beside the head's: a file that is broken on either side counts as unchanged. */
export function comparableCases(name: string, base: LoadedCases, head: LoadedCases): Case[] {
  if (head.misdirected.has(name)) return [];
  return [
    ...(base.byToolset.get(name) ?? []).filter(({ file }) => !head.broken.has(file)),
    ...(head.byToolset.get(name) ?? []).filter(({ file }) => base.broken.has(file)),
  ];
}
