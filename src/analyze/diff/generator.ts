import { isObject } from '../../model/json.ts';
import type { Tool } from '../../model/tool.ts';

/** With fewer, a flip in every tool may well be an edit. */
const FEWEST_TOOLS = 3;

/** Whether all, or none, of the tools with parameters refuse unknown ones. Undefined when they differ. */
function closesAll(tools: readonly Tool[]): boolean | undefined {
  const closed = tools
    .filter(({ inputSchema: { properties } }) => isObject(properties) && Object.keys(properties).length > 0)
    .map(({ inputSchema }) => inputSchema.additionalProperties === false);
  return closed.length >= FEWEST_TOOLS && new Set(closed).size === 1 ? closed[0] : undefined;
}

/**
 * Whether another SDK or schema library wrote the head's schemas. zod 3 closes every object and zod 4 does not,
 * so the sign is a flip in every tool at once, or a dialect that no tool of the base had.
 */
export function generatorChanged(base: readonly Tool[], head: readonly Tool[]): boolean {
  const [before, after] = [closesAll(base), closesAll(head)];
  if (before !== undefined && after !== undefined && before !== after) return true;
  const dialects = new Set(base.map(({ inputSchema }) => inputSchema.$schema));
  return head.every(({ inputSchema }) => !dialects.has(inputSchema.$schema));
}
