import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import type { Case } from '../../model/case.ts';
import type { ToolsetSide } from '../../model/evidence.ts';
import type { Remarks } from '../../model/remarks.ts';
import type { Tool } from '../../model/tool.ts';
import type { SidePlan } from '../config/plan.ts';
import type { Plan } from '../config/resolve.ts';
import { gatherContract } from '../contract/index.ts';
import type { LoadedToolset } from '../sources/types.ts';
import { comparableCases, loadCases } from './load-cases.ts';
import { loadBoth, type Revisions } from './load-tools.ts';
import { noteMistypedTools } from './mistyped.ts';
import { emptyToolset, lostTools, NO_TOOLS, pairUp } from './pair.ts';

export interface ToolsetSides {
  base: ToolsetSide;
  head: ToolsetSide;
  /** Where the head's tools were read from, to read them again with an edit. */
  source: LoadedToolset;
}

export function sideOf(
  { name, tools, instructions, system }: LoadedToolset,
  cases: Case[],
  plan: SidePlan,
): ToolsetSide {
  const contract = { validations: [], responses: [], requests: [] };
  return { name, tools, instructions, system, cases, settings: plan.settingsFor(name), contract };
}

export async function withContract(
  side: ToolsetSide,
  { entry }: LoadedToolset,
  revision: Revision,
  host: Host,
  log: Remarks,
): Promise<ToolsetSide> {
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
function sharingTools(base: LoadedToolset, head: LoadedToolset): LoadedToolset {
  const unchanged = new Map(head.tools.map((tool) => [definitionText(tool), tool]));
  return { ...base, tools: base.tools.map((tool) => unchanged.get(definitionText(tool)) ?? tool) };
}

/** A fork cannot excuse a case that blocks on the base. */
function stillBlocking(cases: readonly Case[], onBase: readonly Case[]): Case[] {
  const blocking = new Set(onBase.filter((each) => each.blocking).map(({ id }) => id));
  return cases.map((each) => (blocking.has(each.id) ? { ...each, blocking: true } : each));
}

/** Every toolset on both sides, with its cases. */
export async function loadSides(
  plan: Plan,
  revisions: Revisions,
  host: Host,
  log: Remarks,
): Promise<ToolsetSides[]> {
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
  const baseLog: Remarks = { gaps: [], notices: [] };
  const headCases = await loadCases(pairs, 'head', revisions.head, plan.head, log);
  const baseCases = await loadCases(pairs, 'base', revisions.base, plan.base, baseLog);
  const sides: ToolsetSides[] = [];
  for (const { base, head } of pairs) {
    const before = sideOf(
      sharingTools(base, head),
      comparableCases(head.name, baseCases, headCases),
      plan.base,
    );
    const cases = headCases.byToolset.get(head.name) ?? [];
    const after = sideOf(head, plan.fork ? stillBlocking(cases, before.cases) : cases, plan.head);
    const has = (side: LoadedToolset, name: string): boolean => side.tools.some((tool) => tool.name === name);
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
