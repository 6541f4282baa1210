import type { Tool } from '../../model/tool.ts';
import { pairKey, sortedPair, type Contest, type Rivalry } from './case-confusions.ts';
import { anyOf, type Similarity } from './similarity.ts';

/** A changed tool is compared with every other, while that makes no more than this many pairs in all. */
const MOST_PAIRS = 40_000;
const NEAREST = { changed: 30, unchanged: 8 };

/** One side's tools, by the head's names. A consolidation puts several under one name. */
export interface Scores {
  toolsNamed(name: string): Tool[];
  /** The pairs worth scoring: each tool with its nearest, and every pair that a case brought together. */
  candidates(isChanged: (name: string) => boolean): [string, string][];
  /** Null: the side lacks one of the tools. */
  of(pair: [string, string]): Promise<number | null>;
}

export function scoresOf(
  { side, nameOf }: Contest,
  likeness: Similarity,
  rivalries: ReadonlyMap<string, Rivalry>,
): Scores {
  const byName = new Map<string, Tool[]>();
  for (const tool of side.tools)
    byName.set(nameOf(tool.name), [...(byName.get(nameOf(tool.name)) ?? []), tool]);
  const toolsNamed = (name: string): Tool[] => byName.get(name) ?? [];
  return {
    toolsNamed,
    candidates(isChanged) {
      const nearest = likeness.nearestAmong(side.tools);
      const changed = [...byName.keys()].filter(isChanged).length;
      const reach = Math.max(NEAREST.changed, Math.floor(MOST_PAIRS / changed));
      const worded = side.tools.flatMap((tool) =>
        nearest(tool, isChanged(nameOf(tool.name)) ? reach : NEAREST.unchanged).map((other) =>
          sortedPair(nameOf(tool.name), nameOf(other.name)),
        ),
      );
      return [...worded, ...Array.from(rivalries.values(), ({ tools }) => tools)].filter(([a, b]) => a !== b);
    },
    async of([first, second]) {
      let closest: number | undefined;
      for (const a of toolsNamed(first)) {
        for (const b of toolsNamed(second)) closest = Math.max(closest ?? 0, await likeness.between(a, b));
      }
      if (closest === undefined) return null;
      // Rounding also keeps the last bits of a sum, which depend on the order of tools, out of the ranking.
      return Math.round(1e4 * anyOf(closest, rivalries.get(pairKey(first, second))?.weight ?? 0)) / 1e4;
    },
  };
}
