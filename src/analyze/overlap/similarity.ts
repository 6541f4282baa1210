import type { Picker } from '../../model/pick.ts';
import { jaccard } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { actionLikeness, jobOf, subjectLikeness, type Job } from './operation.ts';
import { bagOf, topIndexes, rarityIn, TermIndex, type Bag } from './term-index.ts';
import { wordingReader, type ToolWording } from './tool-wording.ts';

/** How alike definitions are, by one set of statistics for both sides. */
export interface Similarity {
  profileOf: (tool: Tool) => ToolWording;
  rarity: (term: string) => number;
  /** The `count` others among `tools` whose wording is nearest to a tool's. */
  nearestAmong(tools: readonly Tool[]): (tool: Tool, count: number) => Tool[];
  /** From 0 to 1. */
  between(a: Tool, b: Tool): Promise<number>;
}

interface Features {
  wording: Bag;
  name: Set<string>;
  parameters: Set<string>;
  job: Job;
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

function wordingOf({ terms }: ToolWording): Bag {
  return bagOf([
    [terms.name, 2],
    [terms.description, 1],
    [terms.parameters, 0.5],
  ]);
}

/** The chance that at least one of several independent causes applies. */
export function anyOf(...chances: number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}

/** It is asked only about tools of the `corpus`. */
export function similarityIn(corpus: readonly Tool[], ranker: Picker): Similarity {
  const profileOf = wordingReader(corpus);
  const bags = new Map(corpus.map(profileOf).map((profile) => [profile, wordingOf(profile)]));
  const rarity = rarityIn(Array.from(bags, ([{ name }, bag]) => [name, bag] as const));
  const features = new Map<ToolWording, Features>();
  for (const [profile, bag] of bags) {
    features.set(profile, {
      wording: unit(bag, rarity),
      name: new Set(profile.terms.name),
      parameters: new Set(profile.terms.parameters),
      job: jobOf(profile),
    });
  }
  const of = (tool: Tool): Features => features.get(profileOf(tool))!;
  return {
    profileOf,
    rarity,
    nearestAmong(tools) {
      const index = new TermIndex();
      for (const tool of tools) index.add(of(tool).wording);
      return (tool, count) => {
        const places =
          count >= tools.length
            ? [...tools.keys()]
            : topIndexes(
                index.products(of(tool).wording),
                count + 1,
                (a, b) => tools[a]!.name < tools[b]!.name,
              );
        return places.map((at) => tools[at]!).filter((other) => other !== tool);
      };
    },
    async between(first, second) {
      const [a, b] = [of(first), of(second)];
      const worded =
        0.72 * cosine(a.wording, b.wording) +
        0.2 * jaccard(a.name, b.name) +
        0.08 * jaccard(a.parameters, b.parameters);
      const meant = await ranker.similarity?.(first, second);
      // These weights add up to less than 1, since siblings mean more alike than they are worded.
      const alike = meant === undefined ? worded : 0.47 * meant + 0.35 * worded;
      const action = actionLikeness(a.job, b.job);
      const sameJob = (action * subjectLikeness(a.job, b.job, rarity)) ** 2;
      return anyOf(alike * (0.6 + 0.4 * action), 0.4 * sameJob);
    },
  };
}
