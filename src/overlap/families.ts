import type { Overlap } from './types.ts';

/** The groups of tools that flagged pairs join, each sorted, the group of the most confusable pair first. */
export function familiesOf(overlaps: readonly Overlap[]): string[][] {
  const partners = new Map<string, string[]>();
  for (const {
    tools: [a, b],
    flagged,
  } of overlaps) {
    if (!flagged) continue;
    partners.set(a, [...(partners.get(a) ?? []), b]);
    partners.set(b, [...(partners.get(b) ?? []), a]);
  }
  const families: string[][] = [];
  for (const first of partners.keys()) {
    const family = new Set([first]);
    for (const member of family) {
      for (const partner of partners.get(member) ?? []) family.add(partner);
      partners.delete(member);
    }
    families.push([...family].toSorted());
  }
  return families;
}
