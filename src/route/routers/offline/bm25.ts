import type { Exclusion } from '../../../analyze/overlap/stated-scope.ts';
import { bagOf, rarityIn, TermIndex, type Bag } from '../../../analyze/overlap/term-index.ts';
import type { ToolWording } from '../../../analyze/overlap/tool-wording.ts';
import { cached } from '../../../model/memo.ts';
import { terms } from '../../../model/text/words.ts';
import {
  transferScores,
  redirectsAmong,
  type Excluded,
  type ScoreTransfer,
  type Redirect,
} from './redirects.ts';

/** BM25's `k1`. */
const SATURATION = 0.9;
/** BM25's `b`. */
const LENGTH_PENALTY = 0.5;
const FIELD_WEIGHTS = { name: 1.5, description: 1, parameters: 0.75, details: 0.4 };
const TOPIC_SEPARATOR = /,\s|\s(?:and|or)\s|[、，]/;
/** Words that introduce a topic and are no part of it. */
const TOPIC_INTRODUCTION =
  /\b(?:(?:the )?users? (?:ask|want|need)\w*|ask(?:s|ed|ing)|requests? (?:about|like|for|that mention)|questions?|anything)\b/gi;
/** The share of a match with an excluded topic that moves from the excluding tool to the tool that it names. */
const EXCLUSION_WEIGHT = 0.2;
/** A match with an excluded topic that scores less than this is on common words, and is less certain. */
const DISTINCTIVE_MATCH = 0.5;

/** A score of 1 is a match on one word that hardly any tool has. */
export interface WordMatches {
  /** For each tool offered. */
  scores: Float64Array;
  /** The score that a long message reaches by chance grows with this. */
  scale: number;
  /** The exclusions that the message matched. `scores` already includes them. */
  transfers: Redirect<ScoreTransfer>[];
}

/** One of the things that an exclusion lists: its place in the index, and the score for all of its words. */
interface Topic {
  id: number;
  fullScore: number;
}

interface IndexedTool {
  id: number;
  exclusions: Excluded<Topic>[];
}

function fieldsOf({ terms: fields }: ToolWording): Bag {
  return bagOf([
    [fields.name, FIELD_WEIGHTS.name],
    [fields.description, FIELD_WEIGHTS.description],
    [fields.parameters, FIELD_WEIGHTS.parameters],
    [fields.details, FIELD_WEIGHTS.details],
  ]);
}

function lengthOf(bag: Bag): number {
  return Array.from(bag.values()).reduce((sum, weight) => sum + weight, 0);
}

/**
 * The terms of each thing that an exclusion lists. "For an order's refund, use ..." in `get_order` excludes
 * refunds, not orders. Words of the tool's own description are excluded only if another tool is named for them.
 */
function topicsOf({ text, to }: Exclusion, { terms: own }: ToolWording): string[][] {
  const kept = new Set([...own.name, ...(to === undefined ? own.description : [])]);
  return text
    .replace(TOPIC_INTRODUCTION, '')
    .split(TOPIC_SEPARATOR)
    .map((topic) => [...new Set(terms(topic))].filter((term) => !kept.has(term)));
}

/** The transfer is certain when the message has all of the topic's words, and few tools have them. */
function transferFor(matched: number, { fullScore }: Topic): ScoreTransfer {
  return {
    amount: EXCLUSION_WEIGHT * matched,
    certainty: (matched / fullScore) ** 2 * Math.min(1, matched / DISTINCTIVE_MATCH),
  };
}

/** BM25 with the corpus's statistics. Given the tools on offer, which may be others, it scores messages. */
export function bm25(
  corpus: readonly ToolWording[],
): (offered: readonly ToolWording[]) => (message: string) => WordMatches {
  const bags = new Map(corpus.map((wording) => [wording, fieldsOf(wording)]));
  const rarity = rarityIn(Array.from(bags, ([{ name }, bag]) => [name, bag] as const));
  const lengths = Array.from(bags.values(), lengthOf).toSorted((a, b) => a - b);
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const queryOf = (wanted: Iterable<string>): Bag =>
    new Map(Array.from(wanted, (term) => [term, rarity(term) / rarity('')]));
  const index = new TermIndex();
  const indexed = new Map<ToolWording, IndexedTool>();

  const addToIndex = (wording: ToolWording): IndexedTool => {
    const bag = bags.get(wording) ?? fieldsOf(wording);
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * lengthOf(bag)) / meanLength);
    const saturated = Array.from(bag, ([term, n]) => [term, (n * (SATURATION + 1)) / (n + damping)] as const);
    const exclusions = wording.exclusions.flatMap((exclusion) =>
      topicsOf(exclusion, wording).map((topic) => ({
        what: { id: index.add(bagOf([[topic, 1]])), fullScore: lengthOf(queryOf(topic)) },
        to: exclusion.to,
      })),
    );
    return { id: index.add(new Map(saturated)), exclusions };
  };

  return (offered) => {
    const chosen = offered.map((wording) => cached(indexed, wording, () => addToIndex(wording)));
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
      const transfers = redirects
        .filter(({ what }) => products[what.id]! > 0)
        .map(({ what, from, to }) => ({ what: transferFor(products[what.id]!, what), from, to }));
      transferScores(scores, transfers);
      return { scores, transfers, scale: Math.sqrt(lengthOf(query)) || 1 };
    };
  };
}
