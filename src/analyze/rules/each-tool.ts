import { distinctBy } from '../../model/collections.ts';
import type { ToolsetSide } from '../../model/evidence.ts';
import type { Path } from '../../model/json.ts';
import { locate } from '../../model/locate.ts';
import { canonical } from '../../model/text/hash.ts';
import type { Tool } from '../../model/tool.ts';
import { definitionsOf } from './prose/passages.ts';
import type { RuleReport } from './types.ts';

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

/** The first report on each tool, path and key. */
export function distinctReports(reports: readonly RuleReport[]): RuleReport[] {
  return distinctBy(reports, ({ tool, path, key }) => canonical([tool, path, key]));
}

/** A `check` that looks at one definition at a time, variants included, and drops reports on unknown parts. */
export function eachTool(
  inspect: (tool: Tool, side: ToolsetSide) => RuleReport[],
): (side: ToolsetSide) => RuleReport[] {
  return (side) =>
    distinctReports(
      definitionsOf(side).flatMap((tool) =>
        inspect(tool, side)
          .filter(({ path = [] }) => isResolved(tool, path))
          .map((report) => ({ tool: tool.name, place: locate(tool, report.path), ...report })),
      ),
    );
}
