import type { Case } from '../cases/types.ts';
import { toolDigest, toolsDigest } from '../providers/definition.ts';
import { isRemote, type Request } from '../providers/types.ts';
import { canonical, hash } from '../text/hash.ts';
import type { Tool } from '../toolset/types.ts';
import type { Comparison } from './compare.ts';
import type { Pair } from './pairs.ts';
import { nearest } from './request.ts';
import type { Stage } from './stage.ts';

const NEAREST = 3;
const SENTINELS = { usually: 5, withNewTool: 20, expectingNone: 5 };

export interface Selection {
  /** In the order of the cases, with the sentinels among them. */
  chosen: Pair[];
  /** Cases that look unaffected, and are run in case they are not. */
  sentinels: Set<Pair>;
  /** What is run if a sentinel changes: every case that the pull request can reach. */
  reachable: Pair[];
}

type Reach = 'none' | 'far' | 'near';

export function everyCase(pairs: Pair[]): Selection {
  return { chosen: pairs, sentinels: new Set(), reachable: pairs };
}

/** The cases that a change is likely to affect, and a sample of the rest. */
export async function affectedCases(pairs: Pair[], comparison: Comparison): Promise<Selection> {
  const { base, head, edits } = comparison;
  const changed = new Set(edits.flatMap((edit) => edit.tools));
  const [nearOnBase, nearOnHead] = [nearChange(base, changed), nearChange(head, changed)];
  const reach = async (pair: Pair): Promise<Reach> => {
    if (pair.state !== 'kept' || base.seat !== head.seat) return 'near';
    const [before, after] = [await base.request(pair.base), await head.request(pair.head)];
    if (before.system !== after.system || canonical(before.lookups) !== canonical(after.lookups))
      return 'near';
    if (contents(before.tools) === contents(after.tools)) return 'none';
    // An edit is close at hand among the few tools that search retrieves, and a role's new list is no small edit.
    const regrouped =
      pair.head.profile !== undefined &&
      canonical(base.settings.profiles[pair.head.profile]) !==
        canonical(head.settings.profiles[pair.head.profile]);
    if (regrouped || base.settings.exposure === 'search' || head.settings.exposure === 'search')
      return 'near';
    return (await nearOnHead(pair.head, after)) || (await nearOnBase(pair.base, before)) ? 'near' : 'far';
  };
  const reaches = new Map(await Promise.all(pairs.map(async (pair) => [pair, await reach(pair)] as const)));
  const far = pairs.filter((pair) => reaches.get(pair) === 'far');

  const added = head.toolset.tools.some(
    ({ name }) => !base.toolset.tools.some((old) => (comparison.renamed.get(old.name) ?? old.name) === name),
  );
  const sentinels = new Set(sentinelsOf(far, contents(head.toolset.tools), added));
  // This comes after the draw: what the cache holds grows, and a rerun must draw the same sentinels.
  const routedThere = await Promise.all(far.map((pair) => wasRoutedTo(base, pair.base, changed)));
  const routed = new Set(far.filter((_, index) => routedThere[index]));
  return {
    chosen: pairs.filter((pair) => reaches.get(pair) === 'near' || sentinels.has(pair) || routed.has(pair)),
    sentinels,
    reachable: pairs.filter((pair) => reaches.get(pair) !== 'none'),
  };
}

const digestsInAnyOrder = new Map<string, string>();

/** Moving a definition to another file reorders the list, and is no change. */
function contents(tools: readonly Tool[]): string {
  const ordered = toolsDigest(tools);
  const digest = digestsInAnyOrder.get(ordered) ?? hash(tools.map(toolDigest).toSorted());
  digestsInAnyOrder.set(ordered, digest);
  return digest;
}

/** Whether a case expects a changed tool, or has one among the nearest of its message or of a tool it expects. */
function nearChange(
  stage: Stage,
  changed: ReadonlySet<string>,
): (one: Case, request: Request) => Promise<boolean> {
  const neighbours = new Map<string, Promise<string[]>>();
  const neighboursOf = (tool: Tool, tools: readonly Tool[]): Promise<string[]> => {
    const key = `${toolsDigest(tools)}${tool.name}`;
    const messages = [{ role: 'user' as const, content: `${tool.name} ${tool.description}` }];
    // The nearest to a tool's own words is itself.
    const names = neighbours.get(key) ?? nearest(stage.search, { system: '', messages, tools }, NEAREST + 1);
    neighbours.set(key, names);
    return names;
  };
  const anyChanged = (names: readonly string[]): boolean => names.some((name) => changed.has(name));
  return async (one, request) => {
    if (anyChanged([...one.expect, ...one.forbid])) return true;
    if (anyChanged(await nearest(stage.search, request, NEAREST))) return true;
    const expected = request.tools.filter((tool) => one.expect.includes(tool.name));
    return anyChanged((await Promise.all(expected.map((tool) => neighboursOf(tool, request.tools)))).flat());
  };
}

async function wasRoutedTo(base: Stage, one: Case, changed: ReadonlySet<string>): Promise<boolean> {
  const { router } = base.seat;
  const pick = isRemote(router) ? await router.known(await base.request(one), 0) : undefined;
  return pick?.calls.some((call) => changed.has(call.name)) ?? false;
}

/** A new catch-all tool is near to nothing, and takes the messages that need no tool first. */
function sentinelsOf(far: readonly Pair[], seed: string, toolAdded: boolean): Pair[] {
  const drawn = far
    .map((pair) => ({ pair, lot: hash([seed, pair.head.id]) }))
    .toSorted((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ pair }) => pair);
  if (!toolAdded) return drawn.slice(0, SENTINELS.usually);
  const none = drawn.filter((pair) => pair.head.expect.length === 0).slice(0, SENTINELS.expectingNone);
  return [...new Set([...none, ...drawn])].slice(0, SENTINELS.withNewTool);
}
