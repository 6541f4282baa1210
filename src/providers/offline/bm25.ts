import type { Profile } from '../../overlap/profile.ts';
import { bagOf, rarityIn, TermIndex, type Bag } from '../../overlap/term-index.ts';
import { terms } from '../../overlap/words.ts';

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;
const FIELDS = { name: 2, description: 1, parameters: 0.5, details: 0.15 };
/** What a word counts against the tool that turns it away, and for the tool that it is sent to. */
const TURNED_AWAY = 0.5;
const SENT = 1;

export interface Matches {
  /** For each tool offered. */
  scores: Float64Array;
  /** The score of a tool that held each word of the message once. */
  whole: number;
  /** The score for one word that no other tool holds. */
  rareWord: number;
}

interface Entry {
  id: number;
  exclusions: { id: number; to: string | undefined }[];
}

function fieldsOf({ terms: fields }: Profile): Bag {
  return bagOf([
    [fields.name, FIELDS.name],
    [fields.description, FIELDS.description],
    [fields.parameters, FIELDS.parameters],
    [fields.details, FIELDS.details],
  ]);
}

function lengthOf(bag: Bag): number {
  return Array.from(bag.values()).reduce((sum, weight) => sum + weight, 0);
}

/** BM25 with the corpus's statistics. Given the tools on offer, which may be others, it scores messages. */
export function bm25(
  corpus: readonly Profile[],
): (offered: readonly Profile[]) => (message: string) => Matches {
  const bags = new Map(corpus.map((profile) => [profile, fieldsOf(profile)]));
  const rarity = rarityIn(Array.from(bags, ([{ name }, bag]) => [name, bag] as const));
  const lengths = Array.from(bags.values(), lengthOf).toSorted((a, b) => a - b);
  const usualLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const index = new TermIndex();
  const entries = new Map<Profile, Entry>();

  const enter = (profile: Profile): Entry => {
    const bag = bags.get(profile) ?? fieldsOf(profile);
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * lengthOf(bag)) / usualLength);
    const saturated = Array.from(bag, ([term, n]) => [term, (n * (SATURATION + 1)) / (n + damping)] as const);
    // "For an order's refund, use ..." in a tool about orders turns away refunds, not orders.
    const own = new Set([...profile.terms.name, ...profile.terms.description]);
    const exclusions = profile.exclusions.map(({ text, to }) => ({
      id: index.add(new Map(terms(text).map((term) => [term, own.has(term) ? 0 : 1]))),
      to,
    }));
    const entry = { id: index.add(new Map(saturated)), exclusions };
    entries.set(profile, entry);
    return entry;
  };

  return (offered) => {
    const chosen = offered.map((profile) => entries.get(profile) ?? enter(profile));
    const ids = Int32Array.from(chosen, ({ id }) => id);
    const places = new Map(offered.map(({ name }, at) => [name, at]));
    const exclusions = chosen.flatMap((entry, from) =>
      entry.exclusions.map(({ id, to }) => ({ id, from, to: to === undefined ? undefined : places.get(to) })),
    );
    return (message) => {
      const query = new Map(terms(message).map((term) => [term, rarity(term)]));
      const products = index.products(query);
      const scores = new Float64Array(ids.length);
      const [lost, won] = [new Map<number, number>(), new Map<number, number>()];
      for (const { id, from, to } of exclusions) {
        const match = products[id]!;
        if (match === 0) continue;
        lost.set(from, Math.max(lost.get(from) ?? 0, match));
        if (to !== undefined) won.set(to, Math.max(won.get(to) ?? 0, match));
      }
      for (let at = 0; at < ids.length; at++) scores[at] = products[ids[at]!]!;
      for (const [at, match] of won) scores[at]! += SENT * match;
      for (const [at, match] of lost) scores[at] = Math.max(0, scores[at]! - TURNED_AWAY * match);
      return { scores, whole: lengthOf(query), rareWord: rarity('') };
    };
  };
}
