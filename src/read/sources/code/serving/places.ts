// Where tools are declared, and what that means for the parts around them.

import { groupBy, groupByEach } from '../../../../model/collections.ts';
import { cached } from '../../../../model/memo.ts';
import type { Making } from '../definitions/collector.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import type { Run } from '../evaluator/run.ts';
import { written, type Expr, type FunctionExpr, type Site } from '../tree.ts';
import type { TextValue, Value } from '../values.ts';
import { encloses, partsAround, undecorated, type Outline, type Part } from './outline.ts';
import type { ReachRules } from './reach.ts';
import type { Use } from './uses.ts';

function sitesOfMaking({ at: made, frames }: Making, name: TextValue): Site[] {
  const sites = [made];
  for (const { node, at } of frames.toReversed()) {
    if (!node || !at) continue;
    const isOwn = name.pieces.length > 0 && name.pieces.every((piece) => encloses(node.at, piece));
    if (isOwn || (node.params.length === 0 && !node.method)) break;
    sites.push(at);
  }
  return sites;
}

/** The code that must be in use for this occurrence to be: where it is made, and the calls that say which it is. */
export function sitesOf({ candidate, name }: Occurrence): Site[] {
  return [candidate, candidate.instance ?? []].flat().flatMap((making) => sitesOfMaking(making, name));
}

export function isRegistration({ candidate }: Occurrence): boolean {
  return candidate.certain && candidate.owner !== undefined;
}

/** Where a server is made. Undefined for one that is passed in. */
export function placeMade(server: Value | undefined): Site | undefined {
  return server?.kind === 'dict' || (server?.kind === 'unknown' && server.args) ? server.at : undefined;
}

/** What is read from a tool or a list of tools to answer a call, and not to offer it. */
const IDLE_ON_TOOL =
  /^(name|tool_?name|handler?|execute|run|call|callback|invoke|(input_?)?schema|parameters|annotations)$/i;
const IDLE_ON_LIST = /^(some|every|includes|length|findIndex|indexOf)$/;
const REGISTERING_NAME = /^_?(regist|add|mount|install|use$)/i;
/** Captures the collection that something is put into. */
const INSERTION = /([\w$]+)(?:\.(?:push|append|set|add\w*|[rR]egist\w*)\(|\[[^\]\n]*\] *=[^=]| = append\()/g;
const SERVERS_DECORATOR = 'tool';
/** These only describe a class. */
const PASSIVE_DECORATOR = /^@(?:dataclass|dataclasses|Injectable|final)\b/;

/** Whether the function puts something into a collection that it neither makes nor is given. */
function fillsRegistry({ at }: FunctionExpr): boolean {
  const text = written(at);
  return [...text.matchAll(INSERTION)].some(
    ({ 1: name = '', index }) =>
      !new RegExp(`[\\s(,*]${name.replaceAll('$', '\\$')}\\b\\s*[:=,)]`).test(text.slice(0, index)),
  );
}

function calleeName(callee: Expr): string {
  if (callee.kind === 'call') return calleeName(callee.callee);
  return callee.kind === 'name' || callee.kind === 'member' ? callee.name : '';
}

function decoratorsOf({ value }: Part): string[] {
  return value?.kind === 'decorated' ? value.decorators.map(calleeName) : [];
}

/**
 * The decorators that do not register a tool. Most functions that have a `making` one are registered somewhere
 * else, and most that have a `stacked` one by a server's decorator.
 */
function idleDecorators(
  occurrences: readonly Occurrence[],
  outlines: ReadonlyMap<string, Outline>,
): Record<'making' | 'stacked', Set<string>> {
  const decorated = groupByEach(occurrences, ({ candidate: { value } }) => {
    const outline = value?.kind === 'function' ? outlines.get(value.node.at.file.path) : undefined;
    return outline && value?.kind === 'function' ? partsAround(outline, value.node.at).slice(-1) : [];
  });
  const registrationsOf = (part: Part): Occurrence[] => decorated.get(part)?.filter(isRegistration) ?? [];
  const isRegisteredElsewhere = (part: Part): boolean =>
    registrationsOf(part).every(({ candidate: { at, frames } }) =>
      [at, ...frames.map((frame) => frame.at)].every((site) => !site || !encloses(part, site)),
    );
  const byName = [...groupByEach(decorated.keys(), decoratorsOf)];
  const mostly = (holds: (part: Part, decorator: string) => boolean): Set<string> =>
    new Set(
      byName.flatMap(([name, parts]) => {
        const shown = parts.filter((part) => registrationsOf(part).length > 0 && holds(part, name));
        return shown.length * 2 >= parts.length ? name : [];
      }),
    );
  return {
    making: mostly(isRegisteredElsewhere),
    stacked: mostly(
      (part, name) => name !== SERVERS_DECORATOR && decoratorsOf(part).includes(SERVERS_DECORATOR),
    ),
  };
}

/** The calls that were seen to return a tool, and within which no server got one. */
function callsThatOnlyMake(occurrences: readonly Occurrence[]): Set<Site | undefined> {
  const returning = occurrences.flatMap(({ candidate: { value, frames } }) =>
    frames.filter(({ returned }) =>
      returned.some((one) => (one.kind === 'list' && one.results ? one.items[0] : one) === value),
    ),
  );
  const registering = new Set(
    occurrences.filter(isRegistration).flatMap(({ candidate }) => candidate.frames.map(({ at }) => at)),
  );
  return new Set(returning.map(({ at }) => at).filter((at) => !registering.has(at)));
}

export function reachRules(
  occurrences: readonly Occurrence[],
  outlines: ReadonlyMap<string, Outline>,
  run: Run,
): Omit<ReachRules, 'isReadElsewhere'> {
  const held = new Map<Part, Set<string>>();
  const registering = new Set<Part>();
  const declaring = new Set<Part>();
  const makingCalls = callsThatOnlyMake(occurrences);
  for (const occurrence of occurrences) {
    for (const site of sitesOf(occurrence)) {
      const outline = outlines.get(site.file.path);
      const around = outline ? partsAround(outline, site) : [];
      if (occurrence.name.pieces.some((piece) => encloses(site, piece)))
        for (const part of around) declaring.add(part);
      const values = around.slice(
        around.findLastIndex(({ kind }) => kind !== 'value' && kind !== 'entry') + 1,
      );
      for (const part of values) {
        cached(held, part, () => new Set()).add(occurrence.name.text);
        if (isRegistration(occurrence)) registering.add(part);
      }
    }
  }
  const called = groupBy(run.called.keys(), ({ name }) => name);
  const fills = (callee: Expr): boolean => (called.get(calleeName(callee)) ?? []).some(fillsRegistry);
  const registers = (callee: Expr): boolean => REGISTERING_NAME.test(calleeName(callee)) || fills(callee);
  const { making, stacked } = idleDecorators(occurrences, outlines);
  const onlyMakes = (decorator: Expr): boolean =>
    stacked.has(calleeName(decorator)) || (making.has(calleeName(decorator)) && !registers(decorator));
  const runsUnnamed = (part: Part): boolean => {
    const { kind, name, value, file } = part;
    if (!value || (value.kind === 'decorated' && value.decorators.every(onlyMakes))) return false;
    if (value.kind === 'decorated' || file.text[part.start] === '@')
      return !PASSIVE_DECORATOR.test(written(part));
    if (kind === 'method') return name === 'constructor';
    if (kind === 'function') return name === file.language.links?.initializer;
    if (kind === 'class' || value.kind === 'name' || value.kind === 'member') return false;
    if (value.kind === 'list') return registering.has(part);
    if (value.kind === 'object') {
      const functions = value.entries.filter((entry) => undecorated(entry.value).kind === 'function');
      return registering.has(part) && functions.length === 0;
    }
    if (value.kind === 'call' && makingCalls.has(value.at) && !fills(value.callee)) return false;
    // Any other value may be computed for its effects, unless all that it does is to make tools.
    return !held.has(part) || registering.has(part) || (value.kind === 'call' && registers(value.callee));
  };
  const isIdle = ({ part, member }: Use): boolean => {
    if (member === undefined) return false;
    if (part.value?.kind === 'list') return IDLE_ON_LIST.test(member);
    return held.get(part)?.size === 1 && !registering.has(part) && IDLE_ON_TOOL.test(member);
  };
  return { runsUnnamed, isIdle, declaresTool: (part) => declaring.has(part) };
}
