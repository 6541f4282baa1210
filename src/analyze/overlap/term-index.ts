import { cached } from '../../model/memo.ts';

/** A bag of words: a weight for each term. */
export type Bag = ReadonlyMap<string, number>;

/** Adds up the terms of several fields, each with its weight. */
export function bagOf(fields: readonly (readonly [terms: readonly string[], weight: number])[]): Bag {
  const bag = new Map<string, number>();
  for (const [terms, weight] of fields)
    for (const term of terms) bag.set(term, (bag.get(term) ?? 0) + weight);
  return bag;
}

/**
 * How rare each term is among the named documents, as BM25's inverse document frequency. The versions of one
 * name count as one document.
 */
export function rarityIn(documents: Iterable<readonly [name: string, bag: Bag]>): (term: string) => number {
  const holders = new Map<string, Set<string>>();
  const names = new Set<string>();
  for (const [name, bag] of documents) {
    names.add(name);
    for (const term of bag.keys()) cached(holders, term, () => new Set()).add(name);
  }
  const rarity = (count: number): number => Math.log(1 + (names.size - count + 0.5) / (count + 0.5));
  const rarities = new Map(Array.from(holders, ([term, { size }]) => [term, rarity(size)]));
  return (term) => rarities.get(term) ?? rarity(0);
}

/** An inverted index, which gives one bag's dot product with many. */
export class TermIndex {
  readonly #postings = new Map<string, { ids: number[]; weights: number[] }>();
  #size = 0;

  /** Returns the bag's place in the result of `products`. */
  add(bag: Bag): number {
    for (const [term, weight] of bag) {
      const posting = cached(this.#postings, term, () => ({ ids: [], weights: [] }));
      posting.ids.push(this.#size);
      posting.weights.push(weight);
    }
    return this.#size++;
  }

  products(query: Bag): Float64Array {
    const sums = new Float64Array(this.#size);
    for (const [term, weight] of query) {
      const { ids, weights } = this.#postings.get(term) ?? { ids: [], weights: [] };
      for (let at = 0; at < ids.length; at++) sums[ids[at]!]! += weight * weights[at]!;
    }
    return sums;
  }
}

/** The indexes of the `count` highest scores, best first. `before` breaks ties. */
export function topIndexes(
  scores: ArrayLike<number>,
  count: number,
  before: (a: number, b: number) => boolean,
): number[] {
  const top: number[] = [];
  const beats = (a: number, b: number): boolean =>
    scores[a]! > scores[b]! || (scores[a] === scores[b] && before(a, b));
  for (let index = 0; index < scores.length; index++) {
    let at = top.length;
    while (at > 0 && beats(index, top[at - 1]!)) at--;
    if (at >= count) continue;
    top.splice(at, 0, index);
    if (top.length > count) top.pop();
  }
  return top;
}
