/** What `embedded` knows about a message and its best tool. */
interface FitSignals {
  /** How alike their embeddings are. */
  meaning: number;
  /** The BM25 score. */
  shared: number;
  conversationLikeness: number;
  wordCount: number;
  /** How many times more tools there are than the request offers. */
  withheld: number;
}

/** `doubt` reaches 1 when a request offers one tool in 10 to this power. */
const FULL_DOUBT_EXPONENT = 2;
const SHARED_WORDS_WEIGHT = 0.3;
const SHARED_WORDS_WEIGHT_PER_DOUBT = 0.7;
const CONVERSATION_PENALTY = 1.9;
const LONG_MESSAGE_WORDS = 20;
const NEEDED_FOR_LONG_MESSAGE = 0.4;
const NEEDED_AT_FULL_DOUBT = 0.82;

/**
 * Above 0 when the best tool is likelier right than no tool. A terse command says little, so it needs less
 * evidence than a long message. The more tools a case withholds, the likelier that its message is for one of
 * those (`doubt`), and the more the pick has to rest on shared words.
 */
export function fit({ meaning, shared, conversationLikeness, wordCount, withheld }: FitSignals): number {
  const doubt = Math.min(1, Math.max(0, Math.log10(withheld) / FULL_DOUBT_EXPONENT));
  const wordsWeight = SHARED_WORDS_WEIGHT + SHARED_WORDS_WEIGHT_PER_DOUBT * doubt;
  const evidence = meaning + wordsWeight * Math.log1p(Math.max(0, shared));
  const length = Math.min(1, wordCount / LONG_MESSAGE_WORDS);
  const needed = (1 - doubt) * NEEDED_FOR_LONG_MESSAGE * length + doubt * NEEDED_AT_FULL_DOUBT;
  return evidence - CONVERSATION_PENALTY * conversationLikeness - needed;
}
