import { groupBy, groupByEach } from '../../../../model/collections.ts';
import { canonical } from '../../../../model/text/hash.ts';
import type { Tool } from '../../../../model/tool.ts';
import type { Frame } from '../evaluator/run.ts';
import type { Site } from '../tree.ts';
import { GAP } from '../values.ts';
import type { Occurrence } from './occurrences.ts';

/** One declaration, with every reading of it. */
export interface ToolDeclaration {
  tool: Tool;
  occurrences: Occurrence[];
}

/** Whether `a` was seen by running a function with unknown arguments, and `b` by a real call of it. */
export function isExplorationOf(a: Frame[], b: Frame[]): boolean {
  const explored = a.find((frame) => frame.node);
  return (
    explored !== undefined && !explored.at && b.some((frame) => frame.node === explored.node && frame.at)
  );
}

function shares(a: readonly Site[], b: readonly Site[]): boolean {
  return a.some((site) => b.includes(site));
}

/** Whether `other` is the same definition under a name that is nearer to what the model sees. */
function yieldsTo(one: Occurrence, other: Occurrence): boolean {
  if (one.name.text === other.name.text || other.name.text.includes(GAP)) return false;
  if (one.namedBy) return !other.namedBy || (one.namedBy === 'variable' && other.namedBy === 'key');
  if (other.namedBy) return false;
  if (one.name.text.includes(GAP)) return true;
  if (!shares(one.name.pieces, other.name.pieces)) return false;
  if (isExplorationOf(one.candidate.frames, other.candidate.frames)) return true;
  return !one.candidate.certain && (other.candidate.certain || other.name.text.includes(one.name.text));
}

/** How much of the definition is unknown, its main parts counting most. */
function unknownScore({ tool, candidate, parts }: Occurrence): number {
  const weight = (path: unknown[]): number => {
    if (path[0] === 'inputSchema') return path.length <= 2 ? 100 : 1;
    if (path[0] !== 'description') return 0.1;
    if (!tool.description) return 100;
    // Words that a flag chooses on the way to a server are truer than those of any one call.
    return candidate.certain && !tool.description.includes(GAP) ? 0 : 10;
  };
  return tool.unresolved.reduce(
    (sum, { path }) => sum + weight(path),
    (tool.description ? 0 : 50) + (parts.inputSchema || candidate.certain ? 0 : 101),
  );
}

function best(occurrences: Occurrence[]): Tool {
  // Of those that are as well known, the one nearest to the server: a wrapper may add to what it is given.
  const hasChosenWords = ({ tool }: Occurrence): boolean =>
    tool.unresolved.some(({ path }) => path[0] === 'description');
  // If a flag chooses the words that a server gets, a call that happened to settle the flag says too little.
  const isOpen = occurrences.some(
    (one) =>
      one.candidate.certain &&
      hasChosenWords(one) &&
      one.tool.description &&
      !one.tool.description.includes(GAP),
  );
  const isSettled = occurrences.some((one) => one.candidate.certain && !hasChosenWords(one));
  const ranked = occurrences
    .filter((one) => !isOpen || isSettled || hasChosenWords(one))
    .toReversed()
    .toSorted(
      (a, b) =>
        unknownScore(a) - unknownScore(b) || Number(b.candidate.certain) - Number(a.candidate.certain),
    );
  const { tool } = ranked[0] as Occurrence;
  const first = occurrences.find((one) =>
    [...one.descriptionSites, ...one.name.pieces].some(({ file }) => file.path === one.tool.file),
  );
  const { file, line } = (first ?? (occurrences[0] as Occurrence)).tool;
  const sure = ranked.find((one) => one.candidate.certain && one.tool.annotations)?.tool.annotations;
  return { ...tool, ...(sure && !tool.annotations ? { annotations: sure } : {}), file, line };
}

function isSame(a: Occurrence, b: Occurrence): boolean {
  const sharesName = shares(a.name.pieces, b.name.pieces);
  if (a.descriptionSites.length === 0 || b.descriptionSites.length === 0) return sharesName;
  const within = (one: Occurrence, other: Occurrence): boolean =>
    one.descriptionSites.every((site) => other.descriptionSites.includes(site));
  return (
    within(a, b) ||
    within(b, a) ||
    (sharesName && (shares(a.descriptionSites, b.descriptionSites) || a.candidate.at === b.candidate.at))
  );
}

/** Whether they cannot be one definition: a server has both, or one place in the code gave two that are fully known. */
function areApart(a: Occurrence, b: Occurrence): boolean {
  const areKnown = a.tool.unresolved.length + b.tool.unresolved.length === 0;
  return (
    collide(a, b) ||
    (a.candidate.at === b.candidate.at &&
      a.candidate.certain === b.candidate.certain &&
      areKnown &&
      content(a.tool) !== content(b.tool))
  );
}

/** Whether both are certainly registered on one server, which is a fault when they share a name. */
export function collide(a: Occurrence, b: Occurrence): boolean {
  const always = !a.candidate.condition && !b.candidate.condition;
  const apart = a.tool.file !== b.tool.file || a.tool.line !== b.tool.line;
  return (
    always &&
    apart &&
    a.server !== undefined &&
    a.server === b.server &&
    a.candidate.certain === b.candidate.certain
  );
}

export function declarations(all: Occurrence[]): ToolDeclaration[] {
  const marks = (one: Occurrence): Site[] =>
    one.descriptionSites.length > 0 ? one.descriptionSites : one.name.pieces;
  const byLiteral = groupByEach(all, marks);
  const kept = all.filter((one) => {
    // The rarest literal is the definition's own, and not a sentence that many share.
    const [kin = []] = marks(one)
      .map((site) => byLiteral.get(site) ?? [])
      .toSorted((a, b) => a.length - b.length);
    return !kin.some((other) => yieldsTo(one, other));
  });
  return [...groupBy(kept, (one) => one.name.text).values()].flatMap((namesakes) => {
    const groups: Occurrence[][] = [];
    for (const one of namesakes) {
      const group = groups.find(
        (members) =>
          members.some((other) => isSame(one, other)) && !members.some((other) => areApart(one, other)),
      );
      if (group) group.push(one);
      else groups.push([one]);
    }
    return groups.map((occurrences) => ({ tool: best(occurrences), occurrences }));
  });
}

export function content({ file: _file, line: _line, spans: _spans, ...rest }: Tool): string {
  return canonical(rest);
}
