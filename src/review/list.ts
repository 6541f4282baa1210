import type { Listing } from '../model/results.ts';
import type { Survey } from '../read/sides/survey.ts';

export function listTools({ toolsets, log }: Survey): Listing {
  const tools = toolsets.flatMap(({ side }) =>
    side.tools.map(({ spans: _spans, variants, ...tool }) => ({
      ...tool,
      toolset: side.name,
      variants: variants && Object.keys(variants),
    })),
  );
  const prompts = toolsets.map(({ side }) => ({
    name: side.name,
    instructions: side.instructions?.text,
    system: side.system?.text,
  }));
  return { version: 1, tools, toolsets: prompts, ...log };
}
