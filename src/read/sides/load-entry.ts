import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import { remarked, type Remarked } from '../../model/remarks.ts';
import type { ToolsetEntry } from '../config/plan.ts';
import { loadToolsets } from '../sources/load.ts';
import type { LoadedToolset } from '../sources/types.ts';

export function filesOf(toolsets: readonly LoadedToolset[]): Set<string> {
  return new Set(
    toolsets.flatMap(({ tools }) =>
      tools.flatMap((tool) => [tool, ...Object.values(tool.variants ?? {})]).map(({ file }) => file),
    ),
  );
}

/** The toolsets of one entry of the config. `expected` are the files that hold tools on the other side. */
export async function loadEntry(
  entry: ToolsetEntry,
  revision: Revision,
  host: Host,
  expected: ReadonlySet<string> = new Set(),
): Promise<Remarked<LoadedToolset[]>> {
  const { toolsets, notices } = await loadToolsets(entry, revision, expected, host);
  return remarked(toolsets, { notices: notices.map((message) => ({ message })) });
}

/** Whether the tools come from a server or a command, and so are in no file. */
export function isRunning({ locations }: ToolsetEntry): boolean {
  return Boolean(locations.server ?? locations.command);
}
