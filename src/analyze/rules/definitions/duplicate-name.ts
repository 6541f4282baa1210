import { cached } from '../../../model/memo.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Rule } from '../types.ts';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  doc: {
    summary:
      'Two tools of one toolset have the same name. Variants that a flag chooses between do not count.',
    why: 'A provider rejects the request, or one definition silently replaces the other.',
    fix: 'Rename or remove one. If they belong to different servers, list those under `toolsets:`.',
  },
  check: ({ tools }) => {
    const seen = new Map<string, Tool[]>();
    return tools.flatMap((tool) => {
      const earlier = cached(seen, tool.name, () => []);
      const [first, ...others] = earlier;
      earlier.push(tool);
      if (!first) return [];
      return {
        tool: tool.name,
        key: String(others.length),
        place: { file: tool.file, line: tool.line },
        message: `\`${tool.name}\` is also defined at \`${first.file}:${first.line}\`. A model can be given only one of them.`,
        remedy: 'Rename or remove one.',
      };
    });
  },
};
