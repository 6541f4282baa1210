import type { SidePlan } from '../config/plan.ts';
import type { Plan } from '../config/resolve.ts';
import type { Case } from '../cases/types.ts';
import type { Host } from '../host/types.ts';
import type { Revision } from '../revision/types.ts';
import type { Tool } from '../toolset/types.ts';
import { gatherContract } from './contract.ts';
import type { Side } from './evidence.ts';
import { comparableCases, loadCases } from './load-cases.ts';
import { loadBoth, type Located, type Revisions } from './load-tools.ts';
import { noteMistypedTools } from './mistyped.ts';
import { emptyToolset, lostTools, NO_TOOLS, pairUp } from './pair.ts';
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

function definitionText(tool: Tool): string {
  const { file: _file, line: _line, spans: _spans, variants = {}, ...definition } = tool;
  return JSON.stringify([
    definition,
    Object.entries(variants).map(([label, variant]) => [label, definitionText(variant)]),
  ]);
}

/** The base with the head's own object for each unchanged tool, so that what is worked out of it serves both sides. */
function sharingTools(base: Located, head: Located): Located {
  const unchanged = new Map(head.tools.map((tool) => [definitionText(tool), tool]));
  return { ...base, tools: base.tools.map((tool) => unchanged.get(definitionText(tool)) ?? tool) };
}

/** A fork cannot excuse a case that blocks on the base. */
function stillBlocking(cases: readonly Case[], onBase: readonly Case[]): Case[] {
  const blocking = new Set(onBase.filter((each) => each.blocking).map(({ id }) => id));
  return cases.map((each) => (blocking.has(each.id) ? { ...each, blocking: true } : each));
}

/** Every toolset on both sides, with its cases. */
export async function loadSides(plan: Plan, revisions: Revisions, host: Host, log: Log): Promise<Sides[]> {
  const loaded = await loadBoth(plan, revisions, host, log);
  const paired = pairUp(loaded.base, loaded.head, plan.head.entries);
  const everyPair = paired.filter(({ base, head }) => base.tools.length + head.tools.length > 0);
  log.gaps.push(
    ...paired.filter((pair) => !everyPair.includes(pair)).flatMap(({ head }) => emptyToolset(head)),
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
    const before = sideOf(
      sharingTools(base, head),
      comparableCases(head.name, baseCases, headCases),
      plan.base,
    );
    const cases = headCases.byToolset.get(head.name) ?? [];
    const after = sideOf(head, plan.fork ? stillBlocking(cases, before.cases) : cases, plan.head);
    const has = (side: Located, name: string): boolean => side.tools.some((tool) => tool.name === name);
    const others = pairs.filter((pair) => pair.base !== base).flatMap((pair) => pair.base.tools);
    before.elsewhere = others.filter(({ name }) => has(head, name) && !has(base, name));
    sides.push({
      head: await withContract(after, head, revisions.head, host, log),
      base: await withContract(before, base, revisions.base, host, baseLog),
      source: head,
    });
  }
  noteMistypedTools(
    sides.flatMap(({ base, head }) => [base, head]),
    sides.map(({ head }) => head.settings),
    log,
  );
  return sides;
}
