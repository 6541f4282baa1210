import { wordingReader } from '../../../analyze/overlap/tool-wording.ts';
import type { Picker, ToolPick } from '../../../model/pick.ts';
import { words } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { bm25 } from './bm25.ts';
import { choose } from './choose.ts';
import { dot, weightedSum, type Vector } from './embedding/vectors.ts';
import { handOver, redirectsAmong, type Handover, type Redirect } from './redirects.ts';
import type { EmbeddingSpace } from './space.ts';

/** The weight of shared words beside meaning, which has 1. */
const WORDS = 0.25;
/** The weight of how typical a tool is of its toolset. It makes up for the pull of vague descriptions. */
const TYPICAL = 0.35;
/** On real history, no change of pick by less than this was a recorded regression. */
const CLOSE = 0.04;

interface Signs {
  meaning: number;
  /** The BM25 score. */
  shared: number;
  chattiness: number;
  wordCount: number;
  /** How many times more tools there are than the request offers. */
  withheld: number;
}

/**
 * Above 0 when the best tool is likelier right than no tool. A terse command says little, so it needs less
 * evidence than a long message. The more tools a case withholds, the likelier that its message is for one of
 * those, and the more the pick has to rest on shared words.
 */
function fit({ meaning, shared, chattiness, wordCount, withheld }: Signs): number {
  const doubt = Math.min(1, Math.max(0, Math.log10(withheld) / 2));
  const evidence = meaning + (0.3 + 0.7 * doubt) * Math.log1p(Math.max(0, shared));
  const needed = (1 - doubt) * 0.4 * Math.min(1, wordCount / 20) + doubt * 0.82;
  return evidence - 1.9 * chattiness - needed;
}

/**
 * What a message's likeness to an exclusion counts. "Not for fetching one key" in a tool that lists keys is a
 * little like the tool's own requests, so an exclusion that names no other tool needs a clearer match.
 */
function heeded(message: Vector, { what, from, to }: Redirect<Vector>): Redirect<Handover> {
  const amount = 0.35 * (dot(message, what) - (to === undefined ? 0.25 : 0.05));
  return { what: { amount, certainty: 0 }, from, to };
}

/** Matches a message's meaning and words against each definition's. */
export async function embeddedPicker(space: EmbeddingSpace, corpus: readonly Tool[]): Promise<Picker> {
  const profileOf = wordingReader(corpus);
  const profiles = [...new Set(corpus.map(profileOf))].toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const offerWords = bm25(profiles);
  const count = new Set(corpus.map(({ name }) => name)).size;
  const all = await Promise.all(profiles.map(space.meaningOf));
  const typical = weightedSum([
    [space.smallTalk, -TYPICAL],
    ...all.map(({ vector }) => [vector, TYPICAL / all.length] as const),
  ]);

  const offer = async (tools: readonly Tool[]): Promise<(message: string) => Promise<ToolPick>> => {
    const offered = tools.map(profileOf);
    const matchWords = offerWords(offered);
    const meanings = await Promise.all(offered.map(space.meaningOf));
    const priors = meanings.map(({ vector }) => dot(vector, typical));
    const redirects = redirectsAmong(
      offered,
      meanings.map(({ exclusions }) => exclusions),
    );
    const route = async (message: string): Promise<ToolPick> => {
      const vector = await space.embed(message);
      const { scores: shared, scale, handovers } = matchWords(message);
      const meaning = Float64Array.from(meanings, (tool) => space.likeness(vector, tool.vector));
      handOver(meaning, [
        ...handovers.map((each) => ({ ...each, what: { ...each.what, amount: 0 } })),
        ...redirects.map((each) => heeded(vector, each)),
      ]);
      const scores = meaning.map((score, at) => score + (WORDS * shared[at]!) / scale + priors[at]!);
      const fitOf = (at: number): number =>
        fit({
          meaning: meaning[at]!,
          shared: shared[at]!,
          chattiness: space.chattiness(vector, meanings[at]!),
          wordCount: words(message).size,
          withheld: count / tools.length,
        });
      return choose(tools, scores, fitOf, CLOSE);
    };
    // Routing and overlap ask the same questions.
    const picks = new Map<string, Promise<ToolPick>>();
    return (message) => {
      const pick = picks.get(message) ?? route(message);
      picks.set(message, pick);
      return pick;
    };
  };

  const offers = new WeakMap<readonly Tool[], ReturnType<typeof offer>>();
  return {
    async pick({ messages, tools }) {
      const route = offers.get(tools) ?? offer(tools);
      offers.set(tools, route);
      return (await route)(messages.at(-1)?.content ?? '');
    },
    async similarity(a, b) {
      const [first, second] = [await space.meaningOf(profileOf(a)), await space.meaningOf(profileOf(b))];
      return Math.min(1, Math.max(0, space.likeness(first.vector, second.vector)));
    },
  };
}
