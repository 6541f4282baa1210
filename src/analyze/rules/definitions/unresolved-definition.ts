import { clippedInert, listed } from '../../../model/text/phrases.ts';
import type { Tool } from '../../../model/tool.ts';
import { isResolved } from '../each-tool.ts';
import type { Rule } from '../types.ts';

/** Whether the review has no text of the description, or no list of the parameters. */
function isMostlyUnknown(tool: Tool): boolean {
  const hasNoText = tool.description.trim() === '' && !isResolved(tool, ['description']);
  return hasNoText || !isResolved(tool, ['inputSchema', 'properties']);
}

export const unresolvedDefinition: Rule = {
  id: 'unresolved-definition',
  severity: 'warning',
  section: 'reading',
  doc: {
    summary:
      'Part of a definition cannot be worked out without running code. It is a note unless that is the whole description or the list of parameters of a tool of your own.',
    why: 'Its source text is still compared, but routing and token counts go without it.',
    fix: 'Write it as a constant, or read the tools from the running server with `server:`.',
  },
  check: ({ tools }) =>
    tools
      .filter(({ unresolved }) => unresolved.length > 0)
      .map((tool) => ({
        tool: tool.name,
        ...((tool.fromDependency || !isMostlyUnknown(tool)) && { severity: 'note' }),
        key: [...new Set(tool.unresolved.map(({ path }) => path.join('.')))].toSorted().join(),
        place: { file: tool.file, line: tool.line },
        message: `Part of \`${tool.name}\` is known only at run time, so routing and token counts go without it: ${listed(
          [...new Set(tool.unresolved.map(({ source }) => clippedInert(source, 60)))],
          'and',
          3,
        )}.`,
        remedy: tool.fromDependency
          ? 'A dependency defines it, so there is nothing to change here.'
          : 'Write it as a constant, or set `server:` in toolshift.yml.',
      })),
};
