// A server that lists the tools on a list of names, and keeps the rest in a catalogue for the model to search.

import { groupBy, groupByEach } from '../../../../model/collections.ts';
import type { Collector } from '../definitions/collector.ts';
import type { ToolDeclaration } from '../definitions/declarations.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import type { Value } from '../values.ts';
import { isRegistration } from './places.ts';
import type { Trace } from './trace.ts';

/** The name of a tool that finds or runs other tools. */
const GATEWAY = /^(search|find|discover|execute|call|invoke|run)[_-](\w+[_-])?tools?$/i;

function namesOf(occurrences: readonly Occurrence[]): Set<string> {
  return new Set(occurrences.map(({ name }) => name.text));
}

function callsOf({ candidate }: Occurrence): string {
  return candidate.frames.map(({ at, node }) => `${at?.file.path}:${at?.start}:${node?.at.start}`).join(' ');
}

/** Whether it was found by running a function with unknown arguments, all of whose real calls are among `all`. */
function isOnlyExplored({ candidate }: Occurrence, all: readonly Occurrence[], trace: Trace): boolean {
  const { node, at } = candidate.frames.find((frame) => frame.node) ?? {};
  if (!node || at) return false;
  const calls = all.flatMap((one) => one.candidate.frames.filter((frame) => frame.node === node));
  const callers = new Set(calls.flatMap((frame) => frame.at?.file.path ?? []));
  return callers.size > 0 && trace.usersOf(node.at).every((path) => callers.has(path));
}

/**
 * The names that one registering call is given, where they are chosen from `pool` by lists of names. A flag's
 * default would pick some tools too, but would not spell them out.
 */
function listedAt(
  registrations: readonly Occurrence[],
  pool: ReadonlySet<string>,
  trace: Trace,
  { nameLists }: Collector,
): Set<string> | undefined {
  const lists = nameLists.filter(({ names }) => names.every((name) => pool.has(name)));
  const files = new Set<string>();
  const loose = [...groupBy(registrations, callsOf).values()].filter((run) => {
    const given = namesOf(run);
    const own = lists.filter(({ names }) => names.every((name) => given.has(name)));
    const isSpelt = new Set(own.flatMap(({ names }) => names)).size === given.size;
    if (!isSpelt || given.size < 2 || given.size === pool.size) return true;
    for (const { file } of own) files.add(file);
    return false;
  });
  // The lists beside these may be those of other modes.
  const listed = new Set(lists.filter(({ file }) => files.has(file)).flatMap(({ names }) => names));
  const hasGateway = [...listed].some((name) => GATEWAY.test(name));
  const isUndecided = (run: Occurrence[]): boolean =>
    (hasGateway && namesOf(run).size === pool.size) ||
    run.every((one) => isOnlyExplored(one, registrations, trace));
  return listed.size > 0 && loose.every(isUndecided) ? listed : undefined;
}

/** The tools that are kept with those that a server lists, and that its lists of names leave out. */
export function catalogued(
  declared: readonly ToolDeclaration[],
  trace: Trace,
  collector: Collector,
): ToolDeclaration[] {
  const registrationsOf = ({ occurrences }: ToolDeclaration): Occurrence[] =>
    occurrences.filter((one) => isRegistration(one) && trace.isReached(one));
  const maps = groupByEach(collector.maps, ({ entries }) => [...entries.values()]);
  const holdersOf = ({ occurrences }: ToolDeclaration): Value[] =>
    occurrences.flatMap(({ candidate: { value } }) =>
      value ? [...(maps.get(value) ?? []), collector.lists.get(value) ?? []].flat() : [],
    );
  const unregistered = declared.filter(({ occurrences }) => !occurrences.some(isRegistration));
  const [left, kept] = [new Set<ToolDeclaration>(), new Set<ToolDeclaration>()];
  const sitesOf = (one: ToolDeclaration): unknown[] => [
    ...new Set(registrationsOf(one).map(({ candidate }) => candidate.at)),
  ];
  for (const [at, tools] of groupByEach(declared, sitesOf)) {
    const holders = new Set(tools.length > 1 ? tools.flatMap(holdersOf) : []);
    const pool = [
      ...tools,
      ...unregistered.filter((one) => holdersOf(one).some((holder) => holders.has(holder))),
    ];
    const registrations = tools.flatMap(registrationsOf).filter(({ candidate }) => candidate.at === at);
    const names = new Set(pool.map(({ tool }) => tool.name));
    const listed = tools.length > 1 ? listedAt(registrations, names, trace, collector) : undefined;
    for (const one of listed ? pool : tools) (listed?.has(one.tool.name) === false ? left : kept).add(one);
  }
  return [...left].filter((one) => !kept.has(one));
}
