import type { Exclusion } from '../../../analyze/overlap/stated-scope.ts';
import { bagOf, rarityIn, TermIndex, type Bag } from '../../../analyze/overlap/term-index.ts';
import type { ToolWording } from '../../../analyze/overlap/tool-wording.ts';
import { terms } from '../../../model/text/words.ts';
import { handOver, redirectsAmong, type Excluded, type Handover, type Redirect } from './redirects.ts';

const SATURATION = 0.9;
const LENGTH_PENALTY = 0.5;
const FIELDS = { name: 1.5, description: 1, parameters: 0.75, details: 0.4 };
const ALTERNATIVES = /,\s|\s(?:and|or)\s|[、，]/;
/** Words that introduce a topic and are no part of it. */
const FRAMING =
  /\b(?:(?:the )?users? (?:ask|want|need)\w*|ask(?:s|ed|ing)|requests? (?:about|like|for|that mention)|questions?|anything)\b/gi;
/** What a word of a topic counts against the tool that turns it away, and for the tool that it is sent to. */
const HEED = 0.2;

/** Scores are in rare words: 1 is a match on one word that hardly any tool holds. */
export interface WordMatches {
  /** For each tool offered. */
  scores: Float64Array;
  /** The score that a long message reaches by chance grows with this. */
  scale: number;
  /** What `scores` has already taken into account of the descriptions' exclusions. */
  handovers: Redirect<Handover>[];
}

/** One of the things that an exclusion lists: its place in the index, and the score for all of its words. */
interface Topic {
  id: number;
  whole: number;
}

interface IndexedTool {
  id: number;
  exclusions: Excluded<Topic>[];
}

function fieldsOf({ terms: fields }: ToolWording): Bag {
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

/**
 * The terms of each thing that an exclusion lists. "For an order's refund, use ..." in `get_order` turns away
 * refunds, not orders. Only by naming another tool does a description give up words that it uses itself.
 */
function topicsOf({ text, to }: Exclusion, { terms: own }: ToolWording): string[][] {
  const kept = new Set([...own.name, ...(to === undefined ? own.description : [])]);
  return text
    .replace(FRAMING, '')
    .split(ALTERNATIVES)
    .map((topic) => [...new Set(terms(topic))].filter((term) => !kept.has(term)));
}

/** A topic is met when the message has all of its words, and they are not words that many tools have. */
function handoverFor(matched: number, { whole }: Topic): Handover {
  return { amount: HEED * matched, certainty: (matched / whole) ** 2 * Math.min(1, 2 * matched) };
}

/** BM25 with the corpus's statistics. Given the tools on offer, which may be others, it scores messages. */
export function bm25(
  corpus: readonly ToolWording[],
): (offered: readonly ToolWording[]) => (message: string) => WordMatches {
  const bags = new Map(corpus.map((profile) => [profile, fieldsOf(profile)]));
  const rarity = rarityIn(Array.from(bags, ([{ name }, bag]) => [name, bag] as const));
  const lengths = Array.from(bags.values(), lengthOf).toSorted((a, b) => a - b);
  const usualLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const queryOf = (wanted: Iterable<string>): Bag =>
    new Map(Array.from(wanted, (term) => [term, rarity(term) / rarity('')]));
  const index = new TermIndex();
  const entries = new Map<ToolWording, IndexedTool>();

  const enter = (profile: ToolWording): IndexedTool => {
    const bag = bags.get(profile) ?? fieldsOf(profile);
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * lengthOf(bag)) / usualLength);
    const saturated = Array.from(bag, ([term, n]) => [term, (n * (SATURATION + 1)) / (n + damping)] as const);
    const exclusions = profile.exclusions.flatMap((exclusion) =>
      topicsOf(exclusion, profile).map((topic) => ({
        what: { id: index.add(bagOf([[topic, 1]])), whole: lengthOf(queryOf(topic)) },
        to: exclusion.to,
      })),
    );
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
      const query = queryOf(terms(message));
      const products = index.products(query);
      const scores = new Float64Array(ids.length);
      for (let at = 0; at < ids.length; at++) scores[at] = products[ids[at]!]!;
      const handovers = redirects
        .filter(({ what }) => products[what.id]! > 0)
        .map(({ what, from, to }) => ({ what: handoverFor(products[what.id]!, what), from, to }));
      handOver(scores, handovers);
      return { scores, handovers, scale: Math.sqrt(lengthOf(query)) || 1 };
    };
  };
}
