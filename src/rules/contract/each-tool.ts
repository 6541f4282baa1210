import type { Side } from '../../review/evidence.ts';
import { canonical } from '../../text/hash.ts';
import type { Path } from '../../toolset/json.ts';
import { locate } from '../../toolset/locate.ts';
import type { Tool } from '../../toolset/types.ts';
import type { Report } from '../types.ts';
import { definitionsOf } from './prose/texts.ts';

function startsWith(path: Readonly<Path>, prefix: Readonly<Path>): boolean {
  return prefix.every((step, index) => String(step) === String(path[index]));
}

/** Whether the value at `path` is known, as opposed to computed by code that was not run. */
export function isResolved(tool: Tool, path: Readonly<Path>): boolean {
  return !tool.unresolved.some((part) => startsWith(path, part.path));
}

/** Whether the value at `path` and everything inside it is known. */
export function isWhollyResolved(tool: Tool, path: Readonly<Path>): boolean {
  return isResolved(tool, path) && !tool.unresolved.some((part) => startsWith(part.path, path));
}

function identityOf({ tool, path, key }: Report): string {
  return canonical([tool, path, key]);
}

export function distinct(reports: readonly Report[]): Report[] {
  const first = new Map<string, Report>();
  for (const report of reports) if (!first.has(identityOf(report))) first.set(identityOf(report), report);
  return [...first.values()];
}

/** A `check` that looks at one definition at a time, variants included, and drops reports on unknown parts. */
export function eachTool(inspect: (tool: Tool, side: Side) => Report[]): (side: Side) => Report[] {
  return (side) =>
    distinct(
      definitionsOf(side).flatMap((tool) =>
        inspect(tool, side)
          .filter(({ path = [] }) => isResolved(tool, path))
          .map((report) => ({ tool: tool.name, place: locate(tool, report.path), ...report })),
      ),
    );
}
