import { guidanceSentences } from '../../analyze/overlap/guidance.ts';
import { withoutGaps } from '../../model/gaps.ts';
import { oneLine } from '../../model/text/phrases.ts';
import { sentencesOf } from '../../model/text/sentences.ts';
import { terms } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import type { Trials } from '../../route/trials.ts';

/** One tool, the `taker`, gets requests that are meant for its sibling. */
export interface Misrouting {
  taker: Tool;
  sibling: Tool;
  /** The requests that a sentence may be drafted from. */
  messages: string[];
}

/** The sentence goes into source code, so it may hold nothing that a language would run or interpolate. */
const PLAIN_SENTENCE = /^[\p{L}\p{N} .,;:!?'"`()/_’-]{10,240}$/u;
const MOST_PHRASES = 3;
const MOST_PHRASE_WORDS = 5;
/** A `<placeholder>`, a word, or one mark. */
const MESSAGE_TOKEN = /<[^>]*>|[\p{L}\p{M}\p{N}'’_-]+|\S/gu;
const PLAIN_WORD = /^[\p{L}\p{M}'’-]+$/u;

function promptFor({ taker, sibling, messages }: Misrouting): string {
  const shown = ({ name, description }: Tool): string => JSON.stringify({ name, description });
  return [
    'An assistant picks tools by their descriptions. It wrongly picks the first tool below for requests that belong to the second.',
    `First: ${shown(withoutGaps(taker))}`,
    `Second: ${shown(withoutGaps(sibling))}`,
    ...(messages.length > 0 ? [`Requests that belong to the second: ${JSON.stringify(messages)}`] : []),
    `Write one short sentence to add to the first description, which says when to use \`${sibling.name}\` instead.`,
    'Name the kind of request and do not quote one. Reply with the sentence alone.',
  ].join('\n');
}

/** The runs of a message's words that are `wanted`, with the filler words between them, longest first. */
function phrasesIn(message: string, wanted: (term: string) => boolean): string[] {
  const isFiller = (word: string): boolean => terms(word).length === 0;
  const runs: string[][] = [[]];
  // Placeholders, numbers and punctuation end a run.
  for (const word of message.match(MESSAGE_TOKEN) ?? []) {
    if (PLAIN_WORD.test(word) && terms(word).every(wanted)) runs.at(-1)?.push(word);
    else runs.push([]);
  }
  return runs
    .map((run) => run.slice(run.findIndex((word) => !isFiller(word))).slice(0, MOST_PHRASE_WORDS))
    .map((run) =>
      run
        .slice(0, run.findLastIndex((word) => !isFiller(word)) + 1)
        .join(' ')
        .toLowerCase(),
    )
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length);
}

/** Sentences in the users' own words, for when the sibling's description does not have them. */
function fromMessages({ taker, sibling, messages }: Misrouting): string[] {
  const takerTerms = new Set(terms(`${taker.name} ${taker.description}`));
  const takerName = new Set(terms(taker.name));
  const siblingOnly = new Set(terms(sibling.name).filter((term) => !takerName.has(term)));
  // The words that set the sibling apart, then those that draw the request to the wrong tool, then any.
  const choices = [
    (term: string) => siblingOnly.has(term),
    (term: string) => takerTerms.has(term),
    () => true,
  ];
  return choices.flatMap((wanted) => {
    const phrases = new Set(messages.flatMap((message) => phrasesIn(message, wanted).slice(0, 1)));
    const quoted = [...phrases]
      .slice(0, MOST_PHRASES)
      .map((phrase) => `"${phrase}"`)
      .join(' or ');
    return quoted ? [`For requests that mention ${quoted}, use \`${sibling.name}\` instead.`] : [];
  });
}

/** Sentences to try in the taker's description: the model's, if there is one, and then the templates'. */
export async function draftSentences(misrouting: Misrouting, ask: Trials['ask']): Promise<string[]> {
  const reply = (await ask?.(promptFor(misrouting)))?.trim().replace(/^"(.*)"$/, '$1');
  const { taker, sibling } = misrouting;
  const drafted = reply?.includes(sibling.name) ? [reply] : [];
  const sentences = [...drafted, ...guidanceSentences(taker, sibling), ...fromMessages(misrouting)];
  return [...new Set(sentences)].filter((sentence) => PLAIN_SENTENCE.test(sentence));
}

/** What the pull request cut from a description, for putting back. */
export function lostSentences(before: Tool | undefined, after: Tool): string[] {
  const kept = oneLine(after.description);
  return sentencesOf(oneLine(before?.description ?? ''), 'everyStop').filter(
    (sentence) => !kept.includes(sentence) && PLAIN_SENTENCE.test(sentence),
  );
}
