// Toolsets are found by package, but a server also serves the tools of the packages that it depends on.
import { posix } from 'node:path';
import type { Revision, Revisions } from '../../host/revision/types.ts';
import type { Tool } from '../../model/tool.ts';
import { PACKAGE_MANIFESTS } from '../sources/packages.ts';
import { onlyOn } from '../unread/side.ts';
import type { ToolsetPair } from './pair.ts';

const PACKAGE_NAME = /(?<=^\s*"?name"?\s*[:=]\s*")[^"]+|(?<=^module )\S+/m;

async function manifestsIn(folder: string, revision: Revision): Promise<string> {
  const paths = PACKAGE_MANIFESTS.map((name) => posix.join(folder, name)).filter((path) =>
    revision.files.has(path),
  );
  return (await Promise.all(paths.map((path) => revision.read(path)))).join('\n');
}

function namesPackage(manifest: string, other: string): boolean {
  const [name] = PACKAGE_NAME.exec(other) ?? [];
  return (
    name !== undefined &&
    manifest
      .replace(PACKAGE_NAME, '')
      .split(/[^\w@./-]+/)
      .includes(name)
  );
}

/** Whether one of the two packages depends on the other. */
async function areOneProgram(
  from: ToolsetPair,
  to: ToolsetPair,
  { base, head }: Revisions,
): Promise<boolean> {
  if (from.base.agent || to.head.agent || from.base.folder === to.head.folder) return false;
  const [source, target] = [
    await manifestsIn(from.base.folder, base),
    await manifestsIn(to.head.folder, head),
  ];
  return namesPackage(source, target) || namesPackage(target, source);
}

/** With each tool whose code moved between a package and its dependency on the base where the head has it. */
export async function followMoves(pairs: ToolsetPair[], revisions: Revisions): Promise<ToolsetPair[]> {
  const moves: { tool: Tool; to: ToolsetPair }[] = [];
  for (const from of pairs) {
    const gone = onlyOn(from.base, from.head);
    for (const to of gone.length > 0 ? pairs : []) {
      const added = new Set(onlyOn(to.head, to.base).map(({ name }) => name));
      const tools = gone.filter(
        ({ name }) => added.has(name) && !moves.some((move) => move.to === to && move.tool.name === name),
      );
      if (tools.length > 0 && (await areOneProgram(from, to, revisions)))
        moves.push(...tools.map((tool) => ({ tool, to })));
    }
  }
  return pairs.map((pair) => {
    const stayed = pair.base.tools.filter((tool) => !moves.some((move) => move.tool === tool));
    const arrived = moves.filter(({ to }) => to === pair).map(({ tool }) => tool);
    return { ...pair, base: { ...pair.base, tools: [...stayed, ...arrived] } };
  });
}
