import type { Picker } from '../providers/types.ts';
import type { Tool } from '../toolset/types.ts';
import { profiler, type Profile } from './profile.ts';
import { bagOf, best, rarityIn, TermIndex, type Bag } from './term-index.ts';
import { jaccard } from './words.ts';

/** How alike definitions are, by one set of statistics for both sides. */
export interface Likeness {
  profileOf(tool: Tool): Profile;
  rarity(term: string): number;
  /** For each of `tools`, the places of the `count` others whose wording is nearest. */
  nearest(tools: readonly Tool[], count: number): (at: number) => number[];
  /** From 0 to 1. */
  between(a: Tool, b: Tool): Promise<number>;
}

function unit(bag: Bag, rarity: (term: string) => number): Bag {
  const weights = Array.from(bag, ([term, count]) => [term, Math.sqrt(count) * rarity(term)] as const);
  const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0));
  return new Map(weights.map(([term, weight]) => [term, weight / length]));
}

function cosine(a: Bag, b: Bag): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

function wordingOf({ terms }: Profile): Bag {
  return bagOf([
    [terms.name, 2],
    [terms.description, 1],
    [terms.parameters, 0.5],
  ]);
}

export function likenessIn(corpus: readonly Tool[], ranker: Picker): Likeness {
  const profileOf = profiler(corpus);
  const bags = new Map(corpus.map(profileOf).map((profile) => [profile, wordingOf(profile)]));
  const rarity = rarityIn(Array.from(bags, ([{ name }, bag]) => [name, bag] as const));
  const features = new Map(
    Array.from(bags, ([profile, bag]) => [
      profile,
      { wording: unit(bag, rarity), name: new Set(profile.terms.name) },
    ]),
  );
  const of = (tool: Tool): { wording: Bag; name: Set<string> } => features.get(profileOf(tool))!;
  return {
    profileOf,
    rarity,
    nearest(tools, count) {
      const index = new TermIndex();
      for (const tool of tools) index.add(of(tool).wording);
      return (at) =>
        best(
          index.products(of(tools[at]!).wording),
          count + 1,
          (a, b) => tools[a]!.name < tools[b]!.name,
        ).filter((other) => other !== at);
    },
    async between(a, b) {
      const worded = 0.7 * cosine(of(a).wording, of(b).wording) + 0.3 * jaccard(of(a).name, of(b).name);
      const meant = await ranker.similarity?.(a, b);
      return meant === undefined ? worded : (worded + meant) / 2;
    },
  };
}
