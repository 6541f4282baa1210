import { posix } from 'node:path';
import { overlay } from '../../host/revision/memory.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import { distinctBy, mapInTurn } from '../../model/collections.ts';
import { attempt, remarked } from '../../model/remarks.ts';
import { words } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import type { ToolsetEntry } from '../config/plan.ts';
import type { LoadedToolset } from '../sources/types.ts';
import { reloadEntry } from './broken-files.ts';

/** The share of a description's words that a broken file must have, for the tool to have been in it. */
const LEAST_WRITTEN = 0.8;

/** Says whether the broken file shows a tool that the head has there. */
async function toolTester(file: string, base: Revision): Promise<(tool: Tool) => Promise<boolean>> {
  const text = await base.read(file).catch(() => undefined);
  const written = words(text ?? '');
  return async ({ name, description, spans }) => {
    if (text === undefined) return (await base.search([name], [posix.extname(file)])).includes(file);
    const own = spans['/description']?.file === file ? [...words(description)] : [];
    const found = own.filter((word) => written.has(word));
    return [...words(name)].some((word) => written.has(word)) && found.length >= own.length * LEAST_WRITTEN;
  };
}

/**
 * `toolsets` are the base's, with the head's version of its broken `file`. This undoes what the head moved or
 * added there, so that a repair cannot bring in a change unreviewed.
 */
export async function withoutNewcomers(
  toolsets: LoadedToolset[],
  file: string,
  { entry, base, host }: { entry: ToolsetEntry; base: Revision; host: Host },
): Promise<LoadedToolset[]> {
  const wasThere = await toolTester(file, base);
  const others = await attempt('source', undefined, async () =>
    remarked(await reloadEntry(entry, overlay(base, new Map([[file, null]])), host)),
  );
  return mapInTurn(toolsets, async (toolset) => {
    const elsewhere = others.value?.find(({ name }) => name === toolset.name)?.tools ?? [];
    const tools = await mapInTurn(toolset.tools, async (tool) => {
      if (tool.file !== file) return [tool];
      return elsewhere.find(({ name }) => name === tool.name) ?? ((await wasThere(tool)) ? [tool] : []);
    });
    return { ...toolset, tools: distinctBy(tools.flat(), (tool) => tool) };
  });
}
