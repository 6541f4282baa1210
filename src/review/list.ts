import type { Tool } from '../toolset/types.ts';
import type { Survey } from './survey.ts';
import type { Log } from './types.ts';

export type ListedTool = Omit<Tool, 'spans' | 'variants'> & {
  toolset: string;
  /** The labels of its other definitions, of which a flag chooses one. */
  variants?: string[];
};

export interface Listing extends Log {
  version: 1;
  tools: ListedTool[];
  toolsets: { name: string; instructions?: string; system?: string }[];
}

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
