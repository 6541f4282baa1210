import { posix } from 'node:path';
import { groupBy } from '../../../../model/collections.ts';
import { hash } from '../../../../model/text/hash.ts';
import type { Tool } from '../../../../model/tool.ts';
import { codeAt } from '../comments.ts';
import { collide, content, type ToolDeclaration } from './declarations.ts';

/** Folds declarations of one name into variants, unless a server is certainly given both. */
export function withVariants(
  declared: ToolDeclaration[],
  packageOf: (file: string) => string,
  offstage: ReadonlySet<ToolDeclaration> = new Set(),
): Tool[] {
  const groups = groupBy(declared, ({ tool }) => `${packageOf(tool.file)}\n${tool.name}`);
  const folders = groupBy(declared, ({ tool }) => posix.dirname(tool.file));
  return [...groups.values()].flatMap((namesakes) => {
    // The main one is one that the program runs, in the folder that has the most tools.
    const toolsInFolder = ({ tool }: ToolDeclaration): number =>
      folders.get(posix.dirname(tool.file))?.length ?? 0;
    const [main, ...others] = namesakes.toSorted(
      (a, b) =>
        Number(offstage.has(a)) - Number(offstage.has(b)) ||
        toolsInFolder(b) - toolsInFolder(a) ||
        byPlace(a.tool, b.tool),
    );
    if (!main) return [];
    const clashes = (one: ToolDeclaration): boolean =>
      namesakes.some(
        (other) => other !== one && one.occurrences.some((a) => other.occurrences.some((b) => collide(a, b))),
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

const LABEL_HASH_LENGTH = 6;

/** The function or variable that declares a variant, else its file, else the condition that it is under. */
function labelOf({ tool, occurrences: [first] }: ToolDeclaration, taken: ReadonlyMap<string, Tool>): string {
  const { value, frames = [], condition } = first?.candidate ?? {};
  const holder = frames.findLast(({ node }) => node?.name && node.at.file.path === tool.file)?.node?.name;
  const file = posix.parse(tool.file).name;
  const own = (value?.kind === 'dict' && !holder ? value.label : holder) ?? file;
  const labels = [
    own,
    `${own} in ${file}`,
    `${own} by ${condition ? codeAt(condition).replace(/\s+/g, ' ') : tool.file}`,
  ];
  return (
    labels.find((label) => !taken.has(label)) ?? `${own} ${hash(content(tool)).slice(0, LABEL_HASH_LENGTH)}`
  );
}

export function byPlace(a: Tool, b: Tool): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}
