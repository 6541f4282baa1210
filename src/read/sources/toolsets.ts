import { posix } from 'node:path';
import type { Revision } from '../../host/revision/types.ts';
import type { Prose } from '../../model/tool.ts';
import type { ToolsetEntry } from '../config/plan.ts';
import { mergeTools } from './merge.ts';
import type { Definitions, LoadedToolset } from './types.ts';

export const DEFAULT_TOOLSET = 'default';

const MANIFESTS = [
  'package.json',
  'deno.json',
  'pyproject.toml',
  'setup.py',
  'go.mod',
  'Cargo.toml',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
];

export function packageFolder(revision: Revision, file: string): string {
  for (let folder = posix.dirname(file); folder !== posix.dirname(folder); folder = posix.dirname(folder)) {
    if (MANIFESTS.some((manifest) => revision.files.has(`${folder}/${manifest}`))) return folder;
  }
  return '';
}

function joined(texts: readonly Prose[]): Prose | undefined {
  const distinct = [...new Set(texts.map(({ text }) => text))];
  return texts[0] && { text: distinct.join('\n\n'), span: texts[0].span };
}

/** All that was found, as the one toolset that the config names. */
export function asOneToolset(
  entry: ToolsetEntry,
  name: string,
  code: Definitions,
  files: Definitions,
): LoadedToolset {
  const agent = code.agents.find((candidate) => candidate.name === name);
  if (agent) return { ...agent, entry, folder: '', agent: true };
  const shared = new Map(code.agents.flatMap(({ tools }) => tools).map((tool) => [tool.name, tool]));
  for (const { name: declared } of code.tools) shared.delete(declared);
  return {
    name,
    entry,
    folder: '',
    agent: false,
    tools: mergeTools([...code.tools, ...shared.values()], files.tools),
    instructions: joined(code.instructions.length > 0 ? code.instructions : files.instructions),
    system: code.agents.length === 1 ? code.agents[0]?.system : undefined,
  };
}

function withDistinctNames(groups: LoadedToolset[]): LoadedToolset[] {
  const clashes = (group: LoadedToolset): boolean =>
    groups.some((other) => other !== group && other.name === group.name);
  const qualified = (group: LoadedToolset): string =>
    group.agent ? posix.join(group.folder, group.name) : group.folder;
  const taken = new Map<string, number>();
  return groups.map((group) => {
    const name = (clashes(group) && qualified(group)) || group.name;
    const count = (taken.get(name) ?? 0) + 1;
    taken.set(name, count);
    return { ...group, name: count > 1 ? `${name} (${count})` : name };
  });
}

/** A toolset for each package that declares tools, and one for each agent. */
export function groupByPackage(
  entry: ToolsetEntry,
  revision: Revision,
  code: Definitions,
  files: Definitions,
): LoadedToolset[] {
  const folderOf = (file: string = ''): string => packageFolder(revision, file);
  const within = (found: Definitions, folder: string): Definitions => ({
    ...found,
    tools: found.tools.filter((tool) => folderOf(tool.file) === folder),
    instructions: found.instructions.filter((prose) => folderOf(prose.span?.file) === folder),
    agents: [],
  });
  const folders = new Set([...code.tools, ...files.tools].map((tool) => folderOf(tool.file)));
  const packages = [...folders].toSorted().map((folder) => ({
    ...asOneToolset(
      entry,
      posix.basename(folder) || DEFAULT_TOOLSET,
      within(code, folder),
      within(files, folder),
    ),
    folder,
  }));
  const agents = code.agents.map((agent) => ({
    ...agent,
    entry,
    folder: folderOf(agent.system?.span?.file ?? agent.tools[0]?.file),
    agent: true,
  }));
  return withDistinctNames([...packages, ...agents]);
}
