import { memoryRevision } from '../../src/revision/memory.ts';
import { readCode } from '../../src/sources/code/index.ts';
import type { Tool } from '../../src/toolset/types.ts';

export function readSource(files: Record<string, string>) {
  return readCode(memoryRevision(files), () => true);
}

/** A tool without its places. */
export function bare({ file: _file, line: _line, spans: _spans, ...tool }: Tool) {
  return tool;
}

export async function toolsIn(files: Record<string, string>) {
  return (await readSource(files)).tools.map(bare);
}

export async function descriptionsIn(files: Record<string, string>) {
  return (await readSource(files)).tools.map(({ name, description }) => [name, description]);
}

export const NO_INPUT = { type: 'object', properties: {} };
