import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import type { ToolsetSide } from '../../model/evidence.ts';
import type { Remarks } from '../../model/remarks.ts';
import type { Overrides, RunSettings } from '../../model/settings.ts';
import { resolveOne } from '../config/resolve.ts';
import type { LoadedToolset } from '../sources/types.ts';
import { loadCases } from './load-cases.ts';
import { loadSide } from './load-tools.ts';
import { sideOf } from './load.ts';
import { noteMistypedTools } from './mistyped.ts';
import { emptied, emptyToolset, NO_TOOLS } from './pair.ts';

/** What one revision holds. Every command that looks at a single revision starts from it. */
export interface Survey {
  revision: Revision;
  run: RunSettings;
  toolsets: { side: ToolsetSide; source: LoadedToolset }[];
  host: Host;
  log: Remarks;
}

export interface SurveyRequest {
  revision: Revision;
  overrides: Overrides;
  /** False: the command has no use for cases, so a broken case file does not stop it. */
  cases?: boolean;
}

/** Throws an InputError for a bad config. Other bad input is in the survey's log. */
export async function survey(
  { revision, overrides, cases = true }: SurveyRequest,
  host: Host,
): Promise<Survey> {
  const log: Remarks = { gaps: [], notices: [] };
  const { run, side: plan } = await resolveOne(revision, overrides);
  const all = await loadSide(plan, revision, host, log);
  const groups = all.filter(({ tools }) => tools.length > 0);
  log.gaps.push(...all.filter((group) => !groups.includes(group)).flatMap(emptyToolset));
  noteMistypedTools(groups, [...new Set(groups.map(({ name }) => plan.settingsFor(name)))], log);
  if (groups.length === 0 && log.gaps.length === 0) log.gaps.push(NO_TOOLS);
  const pairs = groups.map((head) => ({ base: emptied(head), head }));
  const loaded = cases ? await loadCases(pairs, 'head', revision, plan, log) : undefined;
  const toolsets = groups.map((source) => ({
    side: sideOf(source, loaded?.byToolset.get(source.name) ?? [], plan),
    source,
  }));
  return { revision, run, toolsets, host, log };
}

/** The side that a single revision is compared with, so that all of it counts as new. */
export function blankSide(side: ToolsetSide): ToolsetSide {
  const contract = { validations: [], responses: [], requests: [] };
  return { name: side.name, tools: [], cases: [], settings: side.settings, contract };
}
