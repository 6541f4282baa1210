import type { Evidence } from '../../model/evidence.ts';
import type { Tool } from '../../model/tool.ts';

/** The base's definition of each tool, by its name on the head. A tool that took over from several has none. */
export function baseToolsByHeadName({ base, changes }: Evidence): Map<string, Tool> {
  const names = new Map(
    changes.flatMap(({ from, tool }) => (from === undefined ? [] : [[from, tool] as const])),
  );
  return new Map(base.tools.map((tool) => [names.get(tool.name) ?? tool.name, tool]));
}
