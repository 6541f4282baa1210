import { groupBy, groupByEach } from '../../../../model/collections.ts';
import { canonical } from '../../../../model/text/hash.ts';
import type { Tool } from '../../../../model/tool.ts';
import type { Frame } from '../evaluator/run.ts';
import type { Site } from '../tree.ts';
import { GAP } from '../values.ts';
import type { Reading } from './readings.ts';

/** One declaration, with every reading of it. */
export interface Declared {
  tool: Tool;
  readings: Reading[];
}

/** Whether `a` was seen by running a function with unknown arguments, and `b` by a real call of it. */
export function isRehearsalOf(a: Frame[], b: Frame[]): boolean {
  const explored = a.find((frame) => frame.node);
  return (
    explored !== undefined && !explored.at && b.some((frame) => frame.node === explored.node && frame.at)
  );
}

function shares(a: readonly Site[], b: readonly Site[]): boolean {
  return a.some((site) => b.includes(site));
}

/** Whether `other` is the same definition under a name that is nearer to what the model sees. */
function yieldsTo(one: Reading, other: Reading): boolean {
  if (one.name.text === other.name.text || other.name.text.includes(GAP)) return false;
  if (one.borrowed) return !other.borrowed || (one.borrowed === 'variable' && other.borrowed === 'key');
  if (other.borrowed) return false;
  if (one.name.text.includes(GAP)) return true;
  if (!shares(one.name.pieces, other.name.pieces)) return false;
  if (isRehearsalOf(one.sighting.frames, other.sighting.frames)) return true;
  return !one.sighting.certain && (other.sighting.certain || other.name.text.includes(one.name.text));
}

/** How much of the definition is unknown, its main parts counting most. */
function ignorance({ tool, sighting, parts }: Reading): number {
  const weight = (path: unknown[]): number => {
    if (path[0] === 'inputSchema') return path.length <= 2 ? 100 : 1;
    if (path[0] !== 'description') return 0.1;
    if (!tool.description) return 100;
    // Words that a flag chooses on the way to a server are truer than those of any one call.
    return sighting.certain && !tool.description.includes(GAP) ? 0 : 10;
  };
  return tool.unresolved.reduce(
    (sum, { path }) => sum + weight(path),
    (tool.description ? 0 : 50) + (parts.inputSchema || sighting.certain ? 0 : 101),
  );
}

function best(readings: Reading[]): Tool {
  // Of those that are as well known, the one nearest to the server: a wrapper may add to what it is given.
  const hasChosenWords = ({ tool }: Reading): boolean =>
    tool.unresolved.some(({ path }) => path[0] === 'description');
  // If a flag chooses the words that a server gets, a call that happened to settle the flag says too little.
  const isOpen = readings.some(
    (one) =>
      one.sighting.certain &&
      hasChosenWords(one) &&
      one.tool.description &&
      !one.tool.description.includes(GAP),
  );
  const isSettled = readings.some((one) => one.sighting.certain && !hasChosenWords(one));
  const ranked = readings
    .filter((one) => !isOpen || isSettled || hasChosenWords(one))
    .toReversed()
    .toSorted(
      (a, b) => ignorance(a) - ignorance(b) || Number(b.sighting.certain) - Number(a.sighting.certain),
    );
  const { tool } = ranked[0] as Reading;
  const first = readings.find((one) =>
    [...one.wording, ...one.name.pieces].some(({ file }) => file.path === one.tool.file),
  );
  const { file, line } = (first ?? (readings[0] as Reading)).tool;
  const sure = ranked.find((one) => one.sighting.certain && one.tool.annotations)?.tool.annotations;
  return { ...tool, ...(sure && !tool.annotations ? { annotations: sure } : {}), file, line };
}

function isSame(a: Reading, b: Reading): boolean {
  const sharesName = shares(a.name.pieces, b.name.pieces);
  if (a.wording.length === 0 || b.wording.length === 0) return sharesName;
  const within = (one: Reading, other: Reading): boolean =>
    one.wording.every((site) => other.wording.includes(site));
  return (
    within(a, b) ||
    within(b, a) ||
    (sharesName && (shares(a.wording, b.wording) || a.sighting.at === b.sighting.at))
  );
}

/** Whether they cannot be one definition: a server has both, or one place in the code gave two that are fully known. */
function areApart(a: Reading, b: Reading): boolean {
  const areKnown = a.tool.unresolved.length + b.tool.unresolved.length === 0;
  return (
    collide(a, b) ||
    (a.sighting.at === b.sighting.at &&
      a.sighting.certain === b.sighting.certain &&
      areKnown &&
      content(a.tool) !== content(b.tool))
  );
}

/** Whether both are certainly registered on one server, which is a fault when they share a name. */
export function collide(a: Reading, b: Reading): boolean {
  const always = !a.sighting.condition && !b.sighting.condition;
  const apart = a.tool.file !== b.tool.file || a.tool.line !== b.tool.line;
  return (
    always &&
    apart &&
    a.server !== undefined &&
    a.server === b.server &&
    a.sighting.certain === b.sighting.certain
  );
}

export function declarations(all: Reading[]): Declared[] {
  const marks = (one: Reading): Site[] => (one.wording.length > 0 ? one.wording : one.name.pieces);
  const byLiteral = groupByEach(all, marks);
  const kept = all.filter((one) => {
    // The rarest literal is the definition's own, and not a sentence that many share.
    const [kin = []] = marks(one)
      .map((site) => byLiteral.get(site) ?? [])
      .toSorted((a, b) => a.length - b.length);
    return !kin.some((other) => yieldsTo(one, other));
  });
  return [...groupBy(kept, (one) => one.name.text).values()].flatMap((namesakes) => {
    const groups: Reading[][] = [];
    for (const one of namesakes) {
      const group = groups.find(
        (members) =>
          members.some((other) => isSame(one, other)) && !members.some((other) => areApart(one, other)),
      );
      if (group) group.push(one);
      else groups.push([one]);
    }
    return groups.map((readings) => ({ tool: best(readings), readings }));
  });
}

export function content({ file: _file, line: _line, spans: _spans, ...rest }: Tool): string {
  return canonical(rest);
}
