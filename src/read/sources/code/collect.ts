import type { Revision } from '../../../host/revision/types.ts';
import type { Prose } from '../../../model/tool.ts';
import { packageFolder } from '../packages.ts';
import type { Definitions } from '../types.ts';
import { readAgents } from './definitions/agents.ts';
import type { ToolDeclaration } from './definitions/declarations.ts';
import { namelessNotices } from './definitions/occurrences.ts';
import { toProse, unknownProse } from './definitions/tool.ts';
import { byPlace, withVariants } from './definitions/variants.ts';
import { Run } from './evaluator/run.ts';

/** The definitions that a finished run gives. */
export function collect(
  run: Run,
  declared: ToolDeclaration[],
  revision: Revision,
  include: (path: string) => boolean,
): Omit<Definitions, 'dependsOn'> {
  const { toolsets, taken } = readAgents(run, declared, include);
  // A tool that an agent lists may be on a server too.
  const served = declared.filter(
    (one) => !taken.has(one) || one.occurrences.some(({ candidate }) => candidate.owner),
  );
  return {
    tools: withVariants(served, (file) => packageFolder(revision, file)).toSorted(byPlace),
    instructions: instructionsOf(run, include),
    agents: toolsets,
    notices: [
      ...run.notices,
      ...namelessNotices(
        run,
        declared.flatMap(({ occurrences }) => occurrences),
      ),
    ],
  };
}

function instructionsOf(run: Run, include: (path: string) => boolean): Prose[] {
  const { instructions, mounts } = run.collector;
  const found = new Map<unknown, Prose>();
  for (const { value, at, server } of instructions.slice()) {
    if (!include(at.file.path) || mounts.has(server)) continue;
    const prose = value.kind === 'unknown' ? unknownProse(value, at) : run.task(at, () => toProse(value, at));
    if (prose && !found.get(at)?.text) found.set(at, prose);
  }
  return [...found.values()];
}
