// What the headline says of routing, apart from findings: what moved, and how much was looked at.
import type { ToolsetReview } from '../../model/review.ts';
import { passesOnBase, type RoutingRun } from '../../model/routing.ts';
import { clippedInert, counted, grouped } from '../../model/text/phrases.ts';
import { nounIn, wasEdited } from './context.ts';

export const NO_FAULTS = 'no faults in the definitions';

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

function probesOf({ routing }: ToolsetReview): number {
  return sum(routing.map(({ probes = [] }) => probes.length));
}

/** "`find_order` takes requests from 2 tools that this PR did not edit". Undefined: no probe moved. */
export function movesPhrase(toolsets: readonly ToolsetReview[]): string | undefined {
  const moved = toolsets.flatMap((toolset) =>
    toolset.routing
      .flatMap(({ probes = [] }) => probes.filter((probe) => probe.moved))
      .map(({ base, head }) => ({ base, head, isBystander: base !== null && !wasEdited(base, toolset) })),
  );
  if (moved.length === 0) return undefined;
  const bystanders = moved.filter(({ isBystander }) => isBystander);
  const told = bystanders.length > 0 ? bystanders : moved;
  const [losers, takers] = [new Set(told.map(({ base }) => base)), new Set(told.map(({ head }) => head))];
  const only = (names: Set<string | null>): string | undefined => {
    const [name] = names;
    return names.size === 1 && name ? `\`${clippedInert(name, 60)}\`` : undefined;
  };
  if (losers.has(null)) return `${counted(moved.length, 'request')} ${moved.length === 1 ? 'moves' : 'move'}`;
  const from = only(losers) ?? counted(losers.size, nounIn(...toolsets));
  const unedited =
    bystanders.length > 0 ? `${losers.size > 1 ? ' that' : ', which'} this PR did not edit` : '';
  const taker = only(takers);
  return `${taker ? `${taker} takes requests` : 'requests move away'} from ${from}${unedited}`;
}

export interface OfflineCover {
  watched: number;
  of: number;
  /** Apart from those, the cases with steps. */
  unjudged: number;
}

/** The cases of the toolsets that only an offline router ran. A case that fails on the base cannot regress. */
export function offlineCover(toolsets: readonly ToolsetReview[]): OfflineCover | undefined {
  const misrouted = ({ cases }: RoutingRun): number =>
    cases.filter((result) => result.outcome !== 'new' && passesOnBase(result) === false).length;
  const runs = toolsets
    .filter(({ routing }) => routing.every(({ offline }) => offline))
    .flatMap(({ routing }) => routing.toSorted((a, b) => b.watched - a.watched).slice(0, 1))
    .filter(({ cases }) => cases.length > 0);
  const watched = sum(runs.map((run) => run.watched));
  const unjudged = runs.flatMap(({ cases }) => cases).filter((result) => result.unjudged).length;
  return runs.length > 0 ? { watched, of: watched + sum(runs.map(misrouted)), unjudged } : undefined;
}

export function coverPhrase({ watched, of, unjudged }: OfflineCover): string {
  const beyond = `cannot judge ${counted(unjudged, 'case')} with several calls`;
  if (of === 0) return `the offline router ${unjudged > 0 ? beyond : 'has no earlier case to watch'}`;
  const rest = watched === 0 ? 'them all' : 'the rest';
  return `the offline router watches ${grouped(watched)} of ${counted(of, 'case')}${watched < of ? `: it misroutes ${rest} on the base` : ''}${unjudged > 0 ? `, and ${beyond}` : ''}`;
}

/** The toolsets whose routing nothing looked at. Undefined: there are none. */
export function uncheckedPhrase(concerned: readonly ToolsetReview[]): string | undefined {
  const routable = concerned.filter(({ tools }) => tools.length > 0);
  const blind = routable.filter((one) => one.cases === 0 && probesOf(one) === 0);
  if (blind.length === 0) return undefined;
  const failed = blind.every(({ routing }) => routing.some(({ probes }) => probes));
  const where = blind.length < routable.length ? ` in ${counted(blind.length, 'toolset')}` : '';
  return `routing was not ${failed ? 'probed' : 'checked'}${where}`;
}

/** What may be said when no finding leads and nothing moved. */
export function calmPhrase(concerned: readonly ToolsetReview[]): string {
  if (uncheckedPhrase(concerned)) return NO_FAULTS;
  const cover = offlineCover(concerned);
  if (cover) return cover.watched > 0 ? 'nothing broke at a first look' : NO_FAULTS;
  const probes = sum(concerned.map(probesOf));
  return concerned.every(({ cases }) => cases === 0) && probes > 0
    ? `no request moved, of ${grouped(probes)} probed`
    : 'no regressions';
}
