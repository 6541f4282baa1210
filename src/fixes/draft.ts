import { guidanceSentences } from '../overlap/guidance.ts';
import { terms } from '../overlap/words.ts';
import type { Session } from '../routing/types.ts';
import { listed } from '../text/phrases.ts';
import type { Tool } from '../toolset/types.ts';

/** A tool takes requests that are meant for its sibling. */
export interface Mixup {
  taker: Tool;
  sibling: Tool;
  /** The requests that the drafter may see. */
  messages: string[];
}

/** The sentence goes into source code, so it may hold nothing that a language would run or interpolate. */
const PLAIN_SENTENCE = /^[\p{L}\p{N} .,;:!?'"`()/_’-]{10,240}$/u;
const MOST_TOPIC_WORDS = 5;

function promptFor({ taker, sibling, messages }: Mixup): string {
  const shown = ({ name, description }: Tool): string => JSON.stringify({ name, description });
  return [
    'An assistant picks tools by their descriptions. It wrongly picks the first tool below for requests that belong to the second.',
    `First: ${shown(taker)}`,
    `Second: ${shown(sibling)}`,
    ...(messages.length > 0 ? [`Requests that belong to the second: ${JSON.stringify(messages)}`] : []),
    `Write one short sentence to add to the first description, which says when to use \`${sibling.name}\` instead.`,
    'Name the kind of request and do not quote one. Reply with the sentence alone.',
  ].join('\n');
}

/** Sentences in the users' own words, for when the sibling's description does not have them. */
function fromMessages({ taker, sibling, messages }: Mixup): string[] {
  const words =
    messages
      .join(' ')
      .toLowerCase()
      .replace(/<[^>]*>|\S*\d\S*/g, ' ')
      .match(/\p{L}{3,}/gu) ?? [];
  const topical = [...new Set(words)].filter((word) => terms(word).length > 0);
  const knownTo = (tool: Tool): ((word: string) => boolean) => {
    const own = new Set(terms(`${tool.name} ${tool.description}`));
    return (word) => terms(word).some((term) => own.has(term));
  };
  // The words that draw the request to the wrong tool are the ones to hand over.
  return [topical.filter(knownTo(taker)), topical]
    .filter((chosen) => chosen.length > 0)
    .map(
      (chosen) =>
        `For requests about ${listed(chosen.slice(0, MOST_TOPIC_WORDS)).replaceAll('`', '')}, use \`${sibling.name}\` instead.`,
    );
}

/** Sentences to try in the taker's description: the model's, if there is one, and then the templates'. */
export async function draftSentences(mixup: Mixup, ask: Session['ask']): Promise<string[]> {
  const reply = (await ask?.(promptFor(mixup)))?.trim().replace(/^"(.*)"$/, '$1');
  const drafted = reply?.includes(mixup.sibling.name) ? [reply] : [];
  const sentences = [...drafted, ...guidanceSentences(mixup.taker, mixup.sibling), ...fromMessages(mixup)];
  return [...new Set(sentences)].filter((sentence) => PLAIN_SENTENCE.test(sentence));
}

/** What the pull request cut from a description, for putting back. */
export function lostSentences(before: Tool | undefined, after: Tool): string[] {
  const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();
  return flat(before?.description ?? '')
    .split(/(?<=[.!?]) /)
    .filter((sentence) => !flat(after.description).includes(sentence) && PLAIN_SENTENCE.test(sentence));
}
