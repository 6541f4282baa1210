import { posix } from 'node:path';
import { groupBy } from '../../model/collections.ts';
import { isObject, type Json } from '../../model/json.ts';
import { valueAt } from '../../model/schema/parts.ts';
import { canonical } from '../../model/text/hash.ts';
import type { Tool } from '../../model/tool.ts';
import { GAP } from './code/values.ts';
import { isSnapshot } from './path-kind.ts';

const FLAGGED = /(^|[^a-z])(ff|flags?|features?|variants?|insiders)([^a-z]|$)/i;

function sameDefinition(a: Tool, b: Tool): boolean {
  const shown = (tool: Tool): string => canonical([tool.description, tool.inputSchema, tool.annotations]);
  return shown(a) === shown(b);
}

/** Definitions of one name in tool files: copies count once, and those under a flag are variants. */
function mergeFiles(name: string, tools: readonly Tool[]): Tool[] {
  const rank = ({ file }: Tool): number =>
    (posix.parse(file).name === name ? 0 : file.length) +
    (FLAGGED.test(file) ? 1000 : 0) +
    (isSnapshot(file) ? 2000 : 0);
  const [main, ...others] = tools.toSorted((a, b) => rank(a) - rank(b));
  if (!main) return [];
  const variants: [string, Tool][] = [];
  const duplicates: Tool[] = [];
  for (const other of others) {
    const flagged = isSnapshot(other.file) || FLAGGED.test(other.file.replace(name, ''));
    if (other.file === main.file) duplicates.push(other);
    else if (sameDefinition(main, other)) continue;
    else if (flagged) variants.push([posix.parse(other.file).name, other]);
    else duplicates.push(other);
  }
  return [variants.length > 0 ? { ...main, variants: Object.fromEntries(variants) } : main, ...duplicates];
}

/**
 * Takes from a snapshot what source leaves out. The part stays unresolved, and is compared by both its source
 * text and the snapshot's value, so that a change to either shows.
 */
function completed(tool: Tool, filed: Tool | undefined): Tool {
  if (!filed || tool.unresolved.length === 0) return tool;
  const whole = structuredClone(tool);
  for (const gap of whole.unresolved) {
    const [own, published] = [whole, filed].map((one) => valueAt(one as unknown as Json, gap.path));
    const holder = valueAt(whole as unknown as Json, gap.path.slice(0, -1));
    const isKnown = typeof own === 'string' && own !== '' && !own.includes(GAP);
    if (published === undefined || isKnown || !isObject(holder)) continue;
    const value = isObject(own) && isObject(published) ? { ...published, ...own } : published;
    Object.defineProperty(holder, String(gap.path.at(-1)), { value, enumerable: true, writable: true });
    gap.source += `, recorded as ${canonical(published)}`;
  }
  return whole;
}

/**
 * One tool for each name. Source beats a file, which may be stale. Where most snapshots are of tools in source,
 * the others were left behind by tools that are gone.
 */
export function mergeTools(fromCode: readonly Tool[], fromFiles: readonly Tool[]): Tool[] {
  const declared = new Set(fromCode.map((tool) => tool.name));
  const snapshots = fromFiles.filter((tool) => isSnapshot(tool.file));
  const mirrorsSource = snapshots.filter((tool) => declared.has(tool.name)).length > snapshots.length / 2;
  const filed = [...groupBy(fromFiles, (tool) => tool.name)].flatMap(([name, tools]) =>
    mergeFiles(name, tools),
  );
  return [
    ...fromCode.map((tool) => {
      const same = filed.find(({ name }) => name === tool.name);
      const whole = completed(tool, same);
      // A tool file that is no snapshot may be what some client is given, so an edit to it must show.
      const isVariant = same && !isSnapshot(same.file) && !sameDefinition(whole, same);
      return isVariant
        ? { ...whole, variants: { ...whole.variants, [posix.basename(same.file)]: same } }
        : whole;
    }),
    ...filed.filter((tool) => !declared.has(tool.name) && !(mirrorsSource && isSnapshot(tool.file))),
  ];
}
