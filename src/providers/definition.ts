import { hash } from '../text/hash.ts';
import type { Tool } from '../toolset/types.ts';

const digests = new WeakMap<Tool | readonly Tool[], string>();

/** Equal for two tools exactly when a model is shown the same thing. Annotations and places are not shown. */
export function toolDigest(tool: Tool): string {
  const { name, description, inputSchema, strict, inputExamples } = tool;
  return remembered(tool, () => hash({ name, description, inputSchema, strict, inputExamples }));
}

export function toolsDigest(tools: readonly Tool[]): string {
  return remembered(tools, () => hash(tools.map(toolDigest)));
}

function remembered(subject: Tool | readonly Tool[], compute: () => string): string {
  const digest = digests.get(subject) ?? compute();
  digests.set(subject, digest);
  return digest;
}
