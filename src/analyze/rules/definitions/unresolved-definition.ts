import { clipped, listed } from '../../../model/text/phrases.ts';
import type { Rule } from '../types.ts';

export const unresolvedDefinition: Rule = {
  id: 'unresolved-definition',
  severity: 'warning',
  doc: {
    summary: 'Part of a definition cannot be worked out without running code.',
    why: 'Its source text is still compared, but routing and token counts go without it.',
    fix: 'Write it as a constant, or read the tools from the running server with `server:`.',
  },
  check: ({ tools }) =>
    tools
      .filter(({ unresolved }) => unresolved.length > 0)
      .map(({ name, unresolved, file, line }) => ({
        tool: name,
        key: [...new Set(unresolved.map(({ path }) => path.join('.')))].toSorted().join(),
        place: { file, line },
        message: `Part of \`${name}\` is known only at run time, so routing and token counts go without it: ${listed(
          [...new Set(unresolved.map(({ source }) => clipped(source, 60).replaceAll('`', "'")))],
          'and',
          3,
        )}.`,
        remedy: 'Write it as a constant, or set `server:` in toolshift.yml.',
      })),
};
