import { posix } from 'node:path';
import { groupBy } from '../../../model/collections.ts';
import type { Tool } from '../../../model/tool.ts';
import { sameDefinition } from '../merge.ts';
import { isSnapshot } from '../path-kind.ts';

const FEATURE_FLAGS = 'ff|flags?|features?|variants?';
/** Not `alpha`, `beta` or `preview`, which are as often the name of a server or a tool. */
const RELEASE_CHANNELS = 'canary|experimental|insiders|nightly|prerelease';
/** A path that says that only some users get what it holds. */
const OPT_IN_PATH = new RegExp(`(^|[^a-z])(${FEATURE_FLAGS}|${RELEASE_CHANNELS})([^a-z]|$)`, 'i');

/** The one to show comes first: no snapshot, not opt-in, in a file named after it, and then at the shortest path. */
function byPreference(a: Tool, b: Tool): number {
  const length = ({ file, name }: Tool): number => (posix.parse(file).name === name ? 0 : file.length);
  return (
    Number(isSnapshot(a.file)) - Number(isSnapshot(b.file)) ||
    Number(OPT_IN_PATH.test(a.file)) - Number(OPT_IN_PATH.test(b.file)) ||
    length(a) - length(b)
  );
}

function mergeOneName(tools: readonly Tool[]): Tool[] {
  const [main, ...others] = tools.toSorted(byPreference);
  if (!main) return [];
  const variants: [string, Tool][] = [];
  const duplicates: Tool[] = [];
  for (const other of others) {
    const isVariant = isSnapshot(other.file) || OPT_IN_PATH.test(other.file.replace(main.name, ''));
    if (other.file === main.file) duplicates.push(other);
    else if (sameDefinition(main, other)) continue;
    else if (isVariant) variants.push([posix.parse(other.file).name, other]);
    else duplicates.push(other);
  }
  return [variants.length > 0 ? { ...main, variants: Object.fromEntries(variants) } : main, ...duplicates];
}

/** Copies in other files count once, and snapshots and opt-in files give variants. The rest stay, as duplicates. */
export function mergeNamesakes(tools: readonly Tool[]): Tool[] {
  return [...groupBy(tools, (tool) => tool.name).values()].flatMap(mergeOneName);
}
