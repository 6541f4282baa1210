import type { SidePlan } from '../config/plan.ts';
import type { Plan } from '../config/resolve.ts';
import type { Case } from '../cases/types.ts';
import type { Host } from '../host/types.ts';
import type { Revision } from '../revision/types.ts';
import { gatherContract } from './contract.ts';
import type { Side } from './evidence.ts';
import { comparableCases, loadCases } from './load-cases.ts';
import { loadBoth, type Located, type Revisions } from './load-tools.ts';
import { lostTools, NO_TOOLS, pairUp } from './pair.ts';
import type { Log } from './types.ts';

export interface Sides {
  base: Side;
  head: Side;
  /** Where the head's tools were read from, to read them again with an edit. */
  source: Located;
}

export function sideOf({ name, tools, instructions, system }: Located, cases: Case[], plan: SidePlan): Side {
  const contract = { validations: [], responses: [], requests: [] };
  return { name, tools, instructions, system, cases, settings: plan.settingsFor(name), contract };
}

export async function withContract(
  side: Side,
  { entry }: Located,
  revision: Revision,
  host: Host,
  log: Log,
): Promise<Side> {
  return { ...side, contract: await gatherContract(side, entry.locations, revision, host, log) };
}

/** Every toolset on both sides, with its cases. */
export async function loadSides(plan: Plan, revisions: Revisions, host: Host, log: Log): Promise<Sides[]> {
  const loaded = await loadBoth(plan, revisions, host, log);
  const everyPair = pairUp(loaded.base, loaded.head, plan.head.entries).filter(
    ({ base, head }) => base.tools.length + head.tools.length > 0,
  );
  if (everyPair.length === 0 && log.gaps.length === 0) log.gaps.push(NO_TOOLS);
  const pairs = everyPair.filter((pair) => {
    const gap = lostTools(pair, everyPair, revisions.head);
    if (gap) log.gaps.push(gap);
    return !gap;
  });

  // What is wrong on the base alone does not block.
  const baseLog: Log = { gaps: [], notices: [] };
  const headCases = await loadCases(pairs, 'head', revisions.head, plan.head, log);
  const baseCases = await loadCases(pairs, 'base', revisions.base, plan.base, baseLog);
  const sides: Sides[] = [];
  for (const { base, head } of pairs) {
    const before = sideOf(base, comparableCases(head.name, baseCases, headCases), plan.base);
    const after = sideOf(head, headCases.byToolset.get(head.name) ?? [], plan.head);
    sides.push({
      head: await withContract(after, head, revisions.head, host, log),
      base: await withContract(before, base, revisions.base, host, baseLog),
      source: head,
    });
  }
  return sides;
}
