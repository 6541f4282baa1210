import { memoryRevision } from '../../src/host/revision/memory.ts';
import type { Tool } from '../../src/model/tool.ts';
import { readCode } from '../../src/read/sources/code/index.ts';

export function readSource(files: Record<string, string>) {
  return readCode(memoryRevision(files), () => true);
}

/** A tool without its places and digests. */
export function bare({ file: _file, line: _line, spans: _spans, ...tool }: Tool) {
  return { ...tool, unresolved: tool.unresolved.map(({ path, source }) => ({ path, source })) };
}

export async function toolsIn(files: Record<string, string>) {
  return (await readSource(files)).tools.map(bare);
}

export async function descriptionsIn(files: Record<string, string>) {
  return (await readSource(files)).tools.map(({ name, description }) => [name, description]);
}

export const NO_INPUT = { type: 'object', properties: {} };
