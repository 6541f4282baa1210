import { posix } from 'node:path';
import { canonical, hash } from '../../../text/hash.ts';
import type { Tool } from '../../../toolset/types.ts';
import type { Frame } from '../evaluator/run.ts';
import { groupBy } from '../groups.ts';
import { written, type Site } from '../tree.ts';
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
function ignorance({ tool }: Reading): number {
  const weight = (path: unknown[]): number => {
    if (path[0] === 'inputSchema') return path.length <= 2 ? 100 : 1;
    return path[0] === 'description' ? (tool.description ? 10 : 100) : 0.1;
  };
  return tool.unresolved.reduce((sum, { path }) => sum + weight(path), tool.description ? 0 : 50);
}

function best(readings: Reading[]): Tool {
  // Of those that are as well known, the one nearest to the server: a wrapper may add to what it is given.
  const ranked = readings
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
  if (collide(a, b)) return false;
  if (a.wording.length === 0 || b.wording.length === 0) return shares(a.name.pieces, b.name.pieces);
  return (
    a.wording.every((site) => b.wording.includes(site)) ||
    b.wording.every((site) => a.wording.includes(site)) ||
    (shares(a.wording, b.wording) && shares(a.name.pieces, b.name.pieces) && a.sighting.at !== b.sighting.at)
  );
}

/** Whether both are certainly registered on one server, which is a fault when they share a name. */
function collide(a: Reading, b: Reading): boolean {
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
  const byLiteral = groupBy(all, marks);
  const kept = all.filter((one) => {
    // The rarest literal is the definition's own, and not a sentence that many share.
    const [kin = []] = marks(one)
      .map((site) => byLiteral.get(site) ?? [])
      .toSorted((a, b) => a.length - b.length);
    return !kin.some((other) => yieldsTo(one, other));
  });
  return [...groupBy(kept, (one) => [one.name.text]).values()].flatMap((namesakes) => {
    const groups: Reading[][] = [];
    for (const one of namesakes) {
      const group = groups.find(
        (members) =>
          members.some((other) => isSame(one, other)) && !members.some((other) => collide(one, other)),
      );
      if (group) group.push(one);
      else groups.push([one]);
    }
    return groups.map((readings) => ({ tool: best(readings), readings }));
  });
}

function content({ file: _file, line: _line, spans: _spans, ...rest }: Tool): string {
  return canonical(rest);
}

/** Folds declarations of one name into variants, unless a server is certainly given both. */
export function withVariants(declared: Declared[], packageOf: (file: string) => string): Tool[] {
  const groups = groupBy(declared, ({ tool }) => [`${packageOf(tool.file)}\n${tool.name}`]);
  const folders = groupBy(declared, ({ tool }) => [posix.dirname(tool.file)]);
  return [...groups.values()].flatMap((namesakes) => {
    // The one to show is among the most other tools.
    const company = ({ tool }: Declared): number => folders.get(posix.dirname(tool.file))?.length ?? 0;
    const [main, ...others] = namesakes.toSorted(
      (a, b) => company(b) - company(a) || byPlace(a.tool, b.tool),
    );
    if (!main) return [];
    const clashes = (one: Declared): boolean =>
      namesakes.some(
        (other) => other !== one && one.readings.some((a) => other.readings.some((b) => collide(a, b))),
      );
    const variants = new Map<string, Tool>();
    const seen = new Set([content(main.tool)]);
    for (const other of others.filter((one) => !clashes(one))) {
      if (seen.has(content(other.tool))) continue;
      seen.add(content(other.tool));
      variants.set(labelOf(other, variants), other.tool);
    }
    const tool = variants.size > 0 ? { ...main.tool, variants: Object.fromEntries(variants) } : main.tool;
    return [tool, ...others.filter(clashes).map((other) => other.tool)];
  });
}

/** The function or variable that declares a variant, else its file, else the condition that it is under. */
function labelOf({ tool, readings: [first] }: Declared, taken: ReadonlyMap<string, Tool>): string {
  const { value, frames = [], condition } = first?.sighting ?? {};
  const holder = frames.findLast(({ node }) => node?.name && node.at.file.path === tool.file)?.node?.name;
  const file = posix.parse(tool.file).name;
  const own = (value?.kind === 'dict' && !holder ? value.label : holder) ?? file;
  const labels = [
    own,
    `${own} in ${file}`,
    `${own} by ${condition ? written(condition).replace(/\s+/g, ' ') : tool.file}`,
  ];
  return labels.find((label) => !taken.has(label)) ?? `${own} ${hash(content(tool)).slice(0, 6)}`;
}

export function byPlace(a: Tool, b: Tool): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}
