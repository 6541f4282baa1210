import type { Picker } from '../providers/types.ts';
import type { Side } from '../review/evidence.ts';
import type { RoutingRun } from '../routing/types.ts';
import type { Tool } from '../toolset/types.ts';
import { guidanceSentences } from './guidance.ts';
import { likenessIn } from './likeness.ts';
import { sharedPhrases } from './phrases.ts';
import { names, successorOf } from './references.ts';
import type { Overlap } from './types.ts';

export interface Sides {
  base: Side;
  head: Side;
  renamed: ReadonlyMap<string, string>;
  ranker: Picker;
  runs: readonly RoutingRun[];
}

const FLAGGED = 0.4;

export async function findOverlaps({ base, head, renamed, ranker }: Sides): Promise<Overlap[]> {
  const likeness = likenessIn([...base.tools, ...head.tools], ranker);
  const before = new Map(base.tools.map((tool) => [renamed.get(tool.name) ?? tool.name, tool]));
  const tools = [...new Map(head.tools.map((tool) => [tool.name, tool])).values()];
  const near = likeness.nearest(tools, 30);
  const pairs = new Map<string, [Tool, Tool]>();
  tools.forEach((tool, at) => {
    for (const other of near(at)) {
      const pair: [Tool, Tool] =
        tool.name < tools[other]!.name ? [tool, tools[other]!] : [tools[other]!, tool];
      pairs.set(`${pair[0].name}\n${pair[1].name}`, pair);
    }
  });
  const found: Overlap[] = [];
  for (const [a, b] of pairs.values()) {
    const [oldA, oldB] = [before.get(a.name), before.get(b.name)];
    const was = oldA && oldB ? await likeness.between(oldA, oldB) : null;
    const now = await likeness.between(a, b);
    const flagged = now >= FLAGGED;
    if (!flagged && base.tools.length > 0) continue;
    const silent = (
      [
        [a, b],
        [b, a],
      ] as const
    ).filter(([tool, other]) => !names(tool.description, other.name));
    found.push({
      tools: [a.name, b.name],
      base: was,
      head: now,
      flagged,
      state: !flagged ? 'same' : was === null ? 'new' : now - was >= 0.05 ? 'worse' : 'same',
      guided: silent.length === 0 || !!successorOf(a, [b]) || !!successorOf(b, [a]),
      phrases: flagged ? sharedPhrases(likeness.profileOf(a), likeness.profileOf(b), likeness.rarity) : [],
      sentences: flagged
        ? silent.map(([tool, other]) => ({ tool: tool.name, sentence: guidanceSentences(tool, other)[0]! }))
        : [],
    });
  }
  return found.toSorted((x, y) => (y.head ?? 0) - (x.head ?? 0));
}
