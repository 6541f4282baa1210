import { normalPath } from '../../host/revision/globs.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Locations } from '../../model/settings.ts';
import { CASE_GLOBS } from '../cases/find.ts';
import type { SidePlan } from './plan.ts';

/** The fork's `!` globs are dropped, so that it cannot hide what the base names. */
function widened(
  base: string[] | undefined,
  head: string[] | undefined,
  unset: string[],
): string[] | undefined {
  if (base === undefined && head === undefined) return undefined;
  return [
    ...new Set([
      ...(base ?? unset),
      ...(head ?? unset).filter((glob) => !glob.startsWith('!') && !base?.includes(glob)),
    ]),
  ];
}

function forkLocations(base: Locations, head: Locations, files: Revision['files']): Locations {
  const keepsPrompt = base.system !== undefined && files.has(normalPath(base.system));
  return {
    ...base,
    tools: widened(base.tools, head.tools, ['**']),
    cases: widened(base.cases, head.cases, CASE_GLOBS),
    system: keepsPrompt ? base.system : (head.system ?? base.system),
  };
}

/** The trust rule: a fork may add files to read, and all else comes from the base. */
export function planFork(base: SidePlan, head: SidePlan, { files }: Revision): SidePlan {
  const kept = base.entries.map((entry) => {
    const own = head.entries.find(({ name }) => name === entry.name);
    return {
      ...entry,
      inherited: true,
      locations: own ? forkLocations(entry.locations, own.locations, files) : entry.locations,
    };
  });
  const added = head.entries
    .filter(
      ({ name, locations }) =>
        !base.entries.some((entry) => entry.name === name) && !(locations.server ?? locations.command),
    )
    .map((entry) => ({ ...entry, locations: { ...entry.locations, responses: {}, requests: [] } }));
  return {
    entries: [...kept, ...added],
    settingsFor: (toolset) => base.settingsFor(toolset),
  };
}
