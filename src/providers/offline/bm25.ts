import type { Profile } from '../../overlap/profile.ts';
import { bagOf, rarityIn, TermIndex, type Bag } from '../../overlap/term-index.ts';
import { terms } from '../../overlap/words.ts';
import { redirect, redirectsAmong, type Excluded } from './redirects.ts';

const SATURATION = 0.9;
const LENGTH_PENALTY = 0.5;
const FIELDS = { name: 1.5, description: 1, parameters: 0.75, details: 0.4 };
/** What a word counts against the tool that turns it away, and for the tool that it is sent to. */
const HEED = 0.5;
/** "For an order's refund, use ..." in a tool about orders turns away refunds far more than orders. */
const OWN_WORD = 0.25;

/** Scores are in rare words: 1 is a match on one word that hardly any tool holds. */
export interface Matches {
  /** For each tool offered. */
  scores: Float64Array;
  /** The score that a long message reaches by chance grows with this. */
  scale: number;
}

interface Entry {
  id: number;
  exclusions: Excluded<number>[];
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
    const own = new Set([...profile.terms.name, ...profile.terms.description]);
    const exclusions = profile.exclusions.map(({ text, to }) => ({
      what: index.add(new Map(terms(text).map((term) => [term, own.has(term) ? OWN_WORD : 1]))),
      to,
    }));
    const entry = { id: index.add(new Map(saturated)), exclusions };
    entries.set(profile, entry);
    return entry;
  };

  return (offered) => {
    const chosen = offered.map((profile) => entries.get(profile) ?? enter(profile));
    const ids = Int32Array.from(chosen, ({ id }) => id);
    const redirects = redirectsAmong(
      offered,
      chosen.map(({ exclusions }) => exclusions),
    );
    return (message) => {
      const query = new Map(terms(message).map((term) => [term, rarity(term) / rarity('')]));
      const products = index.products(query);
      const scores = new Float64Array(ids.length);
      for (let at = 0; at < ids.length; at++) scores[at] = products[ids[at]!]!;
      redirect(scores, redirects, (id) => HEED * products[id]!);
      return { scores, scale: Math.sqrt(lengthOf(query)) || 1 };
    };
  };
}
