import { isGlob } from '../../host/revision/globs.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Case } from '../../model/case.ts';
import { attempt, type Remarks } from '../../model/remarks.ts';
import { counted, listed } from '../../model/text/phrases.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { assignCases, withDistinctIds, type CandidateToolset } from '../cases/assign.ts';
import { caseFiles } from '../cases/find.ts';
import { parseCases } from '../cases/parse.ts';
import type { SidePlan } from '../config/plan.ts';
import type { ToolsetPair } from './pair.ts';

export interface LoadedCases {
  byToolset: Map<string, Case[]>;
  /** Files that could not be read. */
  broken: Set<string>;
  /** Toolsets whose `cases:` matches no file. */
  misdirected: Set<string>;
}

export async function loadCases(
  pairs: readonly ToolsetPair[],
  side: keyof ToolsetPair,
  revision: Revision,
  plan: SidePlan,
  log: Remarks,
): Promise<LoadedCases> {
  const takers: CandidateToolset[] = [];
  const misdirected = new Set<string>();
  for (const pair of pairs) {
    const { name, folder, entry } = pair[side];
    const files = caseFiles(revision, entry.locations.cases);
    const globs = pair[side].tools.length > 0 ? (entry.locations.cases ?? []) : [];
    // A fork's head also has the base's paths, and a glob may well match nothing yet.
    const mistyped = globs.filter(
      (path) => !entry.inherited && !isGlob(path) && caseFiles(revision, [path]).length === 0,
    );
    const unmatched = files.length === 0 ? globs : mistyped;
    if (unmatched.length > 0) {
      const remedy = didYouMean(
        unmatched[0] ?? '',
        caseFiles(revision, undefined),
        'Give paths from the root of the repository.',
      );
      log.gaps.push({
        stage: 'cases',
        toolset: name,
        message: `No file matches the cases ${listed(unmatched)}. ${remedy}`,
      });
      misdirected.add(name);
    }
    const tools = new Set([...pair.base.tools, ...pair.head.tools].map((tool) => tool.name));
    takers.push({
      name,
      folder,
      tools,
      present: new Set(pair[side].tools.map((tool) => tool.name)),
      discovers: globs.length === 0,
      files: new Set(files),
      profiles: Object.keys(plan.settingsFor(name).profiles),
    });
  }

  const assigned: [string, Case][] = [];
  const broken = new Set<string>();
  for (const file of new Set(takers.flatMap(({ files }) => [...files]))) {
    const cases = await attempt(log, 'cases', undefined, async () => {
      const parsed = await parseCases(file, await revision.read(file));
      const [first] = parsed.skipped;
      if (first) {
        log.notices.push({
          message: `${counted(parsed.skipped.length, 'row')} of \`${file}\` cannot be used. The first is on line ${first.line}: ${first.reason}.`,
        });
      }
      return assignCases(parsed, takers);
    });
    if (!cases) broken.add(file);
    for (const entry of cases ?? []) assigned.push(entry);
  }
  const casesOf = (name: string): Case[] =>
    assigned.filter(([toolset]) => toolset === name).map(([, each]) => each);
  return {
    byToolset: new Map(takers.map(({ name }) => [name, withDistinctIds(casesOf(name))])),
    broken,
    misdirected,
  };
}

/** The base's cases to set beside the head's: a file that is broken on either side counts as unchanged. */
export function comparableCases(name: string, base: LoadedCases, head: LoadedCases): Case[] {
  if (head.misdirected.has(name)) return [];
  return [
    ...(base.byToolset.get(name) ?? []).filter(({ file }) => !head.broken.has(file)),
    ...(head.byToolset.get(name) ?? []).filter(({ file }) => base.broken.has(file)),
  ];
}
