import { hash } from '../text/hash.ts';
import type { Tool } from '../toolset/types.ts';

/** Equal for two tools exactly when a model is shown the same thing. Annotations and places are not shown. */
export const toolDigest: (tool: Tool) => string = remembered(
  ({ name, description, inputSchema, strict, inputExamples }) =>
    hash({ name, description, inputSchema, strict, inputExamples }),
);

export const toolsDigest: (tools: readonly Tool[]) => string = remembered((tools) =>
  hash(tools.map(toolDigest)),
);

/** The same in any order. Moving a definition to another file reorders the list, and is no change. */
export const contentDigest: (tools: readonly Tool[]) => string = remembered((tools) =>
  hash(tools.map(toolDigest).toSorted()),
);

function remembered<Subject extends object>(
  compute: (subject: Subject) => string,
): (subject: Subject) => string {
  const digests = new WeakMap<Subject, string>();
  return (subject) => {
    const digest = digests.get(subject) ?? compute(subject);
    digests.set(subject, digest);
    return digest;
  };
}
