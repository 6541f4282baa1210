import type { Overlap } from '../../model/overlap.ts';
import { pairKey } from './pair-key.ts';

/**
 * Groups of tools that overlap one another, each sorted, the group of the most confusable pair first. Two groups
 * join only when at least half of the pairs between them are flagged, or chains would link a whole toolset.
 */
export function familiesOf(overlaps: readonly Overlap[]): string[][] {
  const pairs = overlaps.filter(({ flagged }) => flagged).map(({ tools }) => tools);
  const flagged = new Set(pairs.map((pair) => pairKey(...pair)));
  const familyOf = new Map(pairs.flat().map((name) => [name, [name]]));
  for (const [a, b] of pairs) {
    const [first, second] = [familyOf.get(a)!, familyOf.get(b)!];
    if (first === second) continue;
    const links = first.flatMap((one) => second.filter((other) => flagged.has(pairKey(one, other))));
    if (2 * links.length < first.length * second.length) continue;
    const joined = [...first, ...second].toSorted();
    for (const name of joined) familyOf.set(name, joined);
  }
  return [...new Set(familyOf.values())].filter((family) => family.length > 1);
}
