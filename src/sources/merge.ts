import { posix } from 'node:path';
import { canonical } from '../text/hash.ts';
import type { Tool } from '../toolset/types.ts';
import { isSnapshot } from './ignored.ts';

const FLAGGED = /(^|[^a-z])(ff|flags?|features?|variants?|insiders)([^a-z]|$)/i;

function byName(tools: readonly Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of tools) groups.set(tool.name, [...(groups.get(tool.name) ?? []), tool]);
  return groups;
}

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

/** One tool for each name. Source beats a file, which may be stale. */
export function mergeTools(fromCode: readonly Tool[], fromFiles: readonly Tool[]): Tool[] {
  const declared = new Set(fromCode.map((tool) => tool.name));
  const filed = [...byName(fromFiles)].filter(([name]) => !declared.has(name));
  return [...fromCode, ...filed.flatMap(([name, tools]) => mergeFiles(name, tools))];
}
