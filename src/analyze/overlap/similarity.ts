import type { Picker } from '../../model/pick.ts';
import { jaccard } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { kindSimilarity, operationOf, subjectSimilarity, type Operation } from './operation.ts';
import { bagOf, topIndexes, rarityIn, TermIndex, type Bag } from './term-index.ts';
import { wordingReader, type ToolWording } from './tool-wording.ts';

/** How alike definitions are, by one set of statistics for both sides. */
export interface Similarity {
  wordingOf: (tool: Tool) => ToolWording;
  rarity: (term: string) => number;
  /** The `count` others among `tools` whose wording is nearest to a tool's. */
  nearestAmong(tools: readonly Tool[]): (tool: Tool, count: number) => Tool[];
  /** From 0 to 1. */
  between(a: Tool, b: Tool): Promise<number>;
}

interface Features {
  vector: Bag;
  name: Set<string>;
  parameters: Set<string>;
  operation: Operation;
}

// The weights were set on the data of bench/overlap.ts: see docs/overlap.md.

/** How much a term counts, by where the definition has it. */
const FIELD_WEIGHT = { name: 2, description: 1, parameters: 0.5 };
const WORDING_WEIGHT = { allTerms: 0.72, name: 0.2, parameters: 0.08 };
/** These add up to less than 1, since the tools of one server are closer in meaning than in wording. */
const WITH_MEANING = { meaning: 0.47, wording: 0.35 };
/** Similar text counts in full only between tools that do the same kind of thing. */
const TEXT_WEIGHT = { always: 0.6, sameKind: 0.4 };
/** What doing the same thing to the same subject scores, however it is worded. */
const SAME_OPERATION_WEIGHT = 0.4;

function unitVector(bag: Bag, rarity: (term: string) => number): Bag {
  const weights = Array.from(bag, ([term, count]) => [term, Math.sqrt(count) * rarity(term)] as const);
  const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0));
  return new Map(weights.map(([term, weight]) => [term, weight / length]));
}

function cosine(a: Bag, b: Bag): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

function bagFor({ terms }: ToolWording): Bag {
  return bagOf([
    [terms.name, FIELD_WEIGHT.name],
    [terms.description, FIELD_WEIGHT.description],
    [terms.parameters, FIELD_WEIGHT.parameters],
  ]);
}

/** The chance that at least one of several independent causes applies. */
export function chanceOfAny(...chances: number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}

/** `byMeaning` is the router's own measure, if it has one. */
function score(
  a: Features,
  b: Features,
  byMeaning: number | undefined,
  rarity: Similarity['rarity'],
): number {
  const byWording =
    WORDING_WEIGHT.allTerms * cosine(a.vector, b.vector) +
    WORDING_WEIGHT.name * jaccard(a.name, b.name) +
    WORDING_WEIGHT.parameters * jaccard(a.parameters, b.parameters);
  const byText =
    byMeaning === undefined ? byWording : WITH_MEANING.meaning * byMeaning + WITH_MEANING.wording * byWording;
  const byKind = kindSimilarity(a.operation, b.operation);
  const sameOperation = (byKind * subjectSimilarity(a.operation, b.operation, rarity)) ** 2;
  return chanceOfAny(
    byText * (TEXT_WEIGHT.always + TEXT_WEIGHT.sameKind * byKind),
    SAME_OPERATION_WEIGHT * sameOperation,
  );
}

/** The result takes only tools of the `corpus`. */
export function similarityIn(corpus: readonly Tool[], ranker: Picker): Similarity {
  const wordingOf = wordingReader(corpus);
  const bags = new Map(corpus.map(wordingOf).map((wording) => [wording, bagFor(wording)]));
  const rarity = rarityIn(Array.from(bags, ([{ name }, bag]) => [name, bag] as const));
  const features = new Map<ToolWording, Features>();
  for (const [wording, bag] of bags) {
    features.set(wording, {
      vector: unitVector(bag, rarity),
      name: new Set(wording.terms.name),
      parameters: new Set(wording.terms.parameters),
      operation: operationOf(wording),
    });
  }
  const featuresOf = (tool: Tool): Features => features.get(wordingOf(tool))!;
  return {
    wordingOf,
    rarity,
    nearestAmong(tools) {
      const index = new TermIndex();
      for (const tool of tools) index.add(featuresOf(tool).vector);
      const byName = (a: number, b: number): boolean => tools[a]!.name < tools[b]!.name;
      return (tool, count) => {
        const places =
          count >= tools.length
            ? [...tools.keys()]
            : topIndexes(index.products(featuresOf(tool).vector), count + 1, byName);
        return places.map((at) => tools[at]!).filter((other) => other !== tool);
      };
    },
    between: async (a, b) => score(featuresOf(a), featuresOf(b), await ranker.similarity?.(a, b), rarity),
  };
}
