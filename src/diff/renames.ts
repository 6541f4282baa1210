import { parametersOf } from '../schema/walk.ts';
import type { Tool } from '../toolset/types.ts';
import { clearMatches, likeness, wordSet, type Bar } from './matching.ts';

interface Profile {
  tool: Tool;
  name: Set<string>;
  description: Set<string>;
  parameters: Set<string>;
}

const BAR: Bar = { threshold: 0.6, margin: 0.02 };

function profileOf(tool: Tool): Profile {
  const names = parametersOf(tool.inputSchema).map(({ name }) => name.toLowerCase().replace(/[_-]/g, ''));
  return {
    tool,
    name: wordSet(tool.name),
    description: wordSet(tool.description),
    parameters: new Set(names),
  };
}

function similarity(base: Profile, head: Profile): number {
  const weights = [
    ['name', 0.15],
    ['description', 0.55],
    ['parameters', 0.3],
  ] as const;
  const telling = weights.filter(([part]) => base[part].size + head[part].size > 0);
  const total = telling.reduce((sum, [, weight]) => sum + weight, 0);
  return telling.reduce(
    (sum, [part, weight]) => sum + (weight / total) * likeness(base[part], head[part]),
    0,
  );
}

/** The new name of each removed tool that lives on as an added one. */
export function detectRenames(removed: readonly Tool[], added: readonly Tool[]): Map<string, string> {
  const matches = clearMatches(removed.map(profileOf), added.map(profileOf), similarity, BAR);
  return new Map(matches.map(([base, head]) => [base.tool.name, head.tool.name]));
}
