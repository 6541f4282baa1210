import { cached } from '../../../../model/memo.ts';
import { written } from '../tree.ts';
import type { Part } from './outline.ts';
import type { Graph, Use } from './uses.ts';

export interface ReachRules {
  /** Whether the part runs with its parent, although nothing names it. */
  runsUnnamed(part: Part): boolean;
  /** Whether the use cannot hand on a tool. */
  isIdle(use: Use): boolean;
  /** Whether the part declares a tool in its own code. */
  declaresTool(part: Part): boolean;
  /** Whether a file outside the graph reads a member of this name. */
  isReadElsewhere(member: string): boolean;
}

const REGISTERING_VERB = /^(register|setup|set|add|define|create|configure|init|initialize|build|make|load)$/;
const MAY_REGISTER = /tool|regist|server|mcp/i;

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z\d]+|[A-Z]+/g) ?? []).map((word) => word.toLowerCase());
}

/** Such as `registerUsers` and `registerOrders`, or `getUserTools` and `getOrderTools`. */
function areAlike(a: Part, b: Part): boolean {
  const [one, other] = [wordsOf(a.name), wordsOf(b.name)];
  const sharesVerb = one.length > 1 && one[0] === other[0] && REGISTERING_VERB.test(one[0] ?? '');
  return sharesVerb || (one.length > 1 && one.at(-1) === other.at(-1) && /^tools?$/.test(one.at(-1) ?? ''));
}

/** A dependency may call a method, so one needs a call only where others like it are seen to have one. */
function needsCall(graph: Graph, rules: ReachRules): (method: Part) => boolean {
  const all = [...graph.uses.values()];
  const placed = new Set(
    all.flatMap(({ parts }) => parts.flatMap(({ part }) => (part.kind === 'method' ? part.name : []))),
  );
  const called = new Set(all.flatMap(({ members }) => [...members]));
  const hasCall = ({ name }: Part): boolean => called.has(name) || placed.has(name);
  const hasCalledSibling = (method: Part): boolean =>
    (graph.methods.get(graph.ownerOf(method)) ?? []).some(
      (other) =>
        other !== method &&
        hasCall(other) &&
        (areAlike(method, other) || (rules.declaresTool(method) && rules.declaresTool(other))),
    );
  return (method) =>
    (placed.has(method.name) || hasCalledSibling(method)) && MAY_REGISTER.test(written(method));
}

/** The parts that are in use when the `entries` are. */
export function reach(graph: Graph, entries: Iterable<Part>, rules: ReachRules): Set<Part> {
  const live = new Set([...entries, ...(graph.methods.get(undefined) ?? [])]);
  const members = new Set<string>();
  /** The methods of classes in use that have not been called yet, by name. */
  const waiting = new Map<string, Part[]>();
  const mustBeCalled = needsCall(graph, rules);
  const addAll = (parts: readonly Part[]): void => parts.forEach((part) => live.add(part));
  for (const part of live) {
    // One entry of an object, or one static method, needs its file and not its siblings.
    for (let above = part.parent; above; above = above.parent) if (above.kind === 'module') live.add(above);
    addAll(part.children.filter((child) => child.kind === 'entry' || rules.runsUnnamed(child)));
    for (const method of graph.methods.get(part) ?? []) {
      const { name } = method;
      if (members.has(name) || !mustBeCalled(method)) live.add(method);
      else cached(waiting, name, () => []).push(method);
    }
    const uses = graph.usesOf(part);
    addAll(uses.loads);
    addAll(uses.parts.filter((use) => !rules.isIdle(use)).map((use) => use.part));
    for (const member of uses.members) {
      members.add(member);
      addAll(waiting.get(member) ?? []);
      waiting.delete(member);
    }
  }
  const calledElsewhere = [...waiting].flatMap(([name, methods]) =>
    methods.some((method) => !live.has(method)) && rules.isReadElsewhere(name) ? methods : [],
  );
  return calledElsewhere.length > 0 ? reach(graph, [...live, ...calledElsewhere], rules) : live;
}
