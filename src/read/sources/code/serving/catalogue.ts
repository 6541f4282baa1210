// A server that lists the tools on a list of names, and keeps the rest in a catalogue for the model to search.

import { groupByEach } from '../../../../model/collections.ts';
import type { ToolDeclaration } from '../definitions/declarations.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import type { Run } from '../evaluator/run.ts';
import type { FunctionExpr } from '../tree.ts';
import { isRegistration } from './places.ts';
import type { Trace } from './trace.ts';

/** The function that was run with unknown arguments to find this occurrence. */
function explored({ candidate }: Occurrence): FunctionExpr | undefined {
  const outermost = candidate.frames.find(({ node }) => node);
  return outermost?.at ? undefined : outermost?.node;
}

/** The files from which the function was really called on the way to this occurrence. */
function callersOf(node: FunctionExpr, { candidate }: Occurrence): string[] {
  return candidate.frames.flatMap((frame) => (frame.node === node && frame.at ? frame.at.file.path : []));
}

/**
 * The tools that a function registers only if its arguments are unknown, and at none of its calls. A flag's default
 * would look the same, so the others must be exactly those that lists of names spell out.
 */
export function catalogued(declared: readonly ToolDeclaration[], trace: Trace, { collector }: Run): ToolDeclaration[] {
  const registrationsOf = ({ occurrences }: ToolDeclaration): Occurrence[] =>
    occurrences.filter((one) => isRegistration(one) && trace.isReached(one));
  const byFunction = groupByEach(declared, (one) => [
    ...new Set(registrationsOf(one).flatMap((each) => explored(each) ?? [])),
  ]);
  return [...byFunction].flatMap(([node, all]) => {
    const callers = (one: ToolDeclaration): string[] => registrationsOf(one).flatMap((each) => callersOf(node, each));
    const listed = all.filter((one) => callers(one).length > 0);
    if (listed.length === 0 || listed.length === all.length) return [];
    const evaluated = new Set(listed.flatMap(callers));
    const names = new Set(listed.map(({ tool }) => tool.name));
    const spelt = new Set(collector.nameLists.filter((list) => list.every((name) => names.has(name))).flat());
    if (spelt.size < names.size || !trace.usersOf(node.at).every((path) => evaluated.has(path))) return [];
    return all.filter((one) => registrationsOf(one).every((each) => explored(each) === node));
  });
}
