import { groupBy, groupByEach } from '../../model/collections.ts';
import { canonical } from '../../model/text/hash.ts';
import { oneLine } from '../../model/text/phrases.ts';
import { sentencesOf } from '../../model/text/sentences.ts';
import { jaccard, words } from '../../model/text/words.ts';
import { clearMatches, type MatchThreshold } from './matching.ts';

export interface TextEdit {
  base: string;
  head: string;
}

/** A cut and an added sentence that are this alike are one sentence, reworded. */
const REWORDED: MatchThreshold = { threshold: 0.4, margin: 0 };

/** A sentence gains a stop when another is put after it, and stays the same sentence. */
function bare(sentence: string): string {
  return oneLine(sentence).replace(/[.。]$/, '');
}

function keyOf({ base, head }: TextEdit): string {
  return canonical([bare(base), bare(head)]);
}

/** A sentence that keeps all its words was extended, however many it gains. */
function likeness(old: Set<string>, current: Set<string>): number {
  const extended = old.size > 0 && [...old].every((word) => current.has(word));
  return Math.max(jaccard(old, current), extended ? REWORDED.threshold : 0);
}

/** Each sentence that was reworded, cut (no `head`) or added (no `base`). */
export function sentenceEdits({ base, head }: TextEdit): TextEdit[] {
  const onlyIn = (text: string, other: string): string[] => {
    const others = new Set(sentencesOf(other, 'split').map(bare));
    return [...new Set(sentencesOf(text, 'split'))].filter((sentence) => !others.has(bare(sentence)));
  };
  const [cut, added] = [onlyIn(base, head), onlyIn(head, base)];
  const worded = (sentences: string[]): { text: string; words: Set<string> }[] =>
    sentences.map((text) => ({ text, words: words(text) }));
  const pairs = clearMatches(worded(cut), worded(added), (a, b) => likeness(a.words, b.words), REWORDED);
  const formerly = new Map(pairs.map(([old, current]) => [current.text, old.text]));
  const reworded = new Set(formerly.values());
  return [
    ...cut.filter((sentence) => !reworded.has(sentence)).map((sentence) => ({ base: sentence, head: '' })),
    ...added.map((sentence) => ({ base: formerly.get(sentence) ?? '', head: sentence })),
  ];
}

/** A heading or an item's number means nothing apart from its text. */
function saysSomething({ base, head }: TextEdit): boolean {
  return [base, head].some((text) => /\p{L}/u.test(text) && !/^#|:\**$/.test(text));
}

/** The texts without these sentences, or nothing if they were all that changed. */
function without(text: TextEdit, taken: TextEdit[]): TextEdit | undefined {
  const kept = (side: keyof TextEdit): string[] =>
    sentencesOf(text[side], 'split').filter((sentence) => !taken.some((edit) => edit[side] === sentence));
  const [base, head] = [kept('base'), kept('head')];
  if (canonical(base.map(bare)) === canonical(head.map(bare))) return undefined;
  return { base: base.join(' '), head: head.join(' ') };
}

/**
 * The sentences that were edited alike in the texts of several tools, and what is left of each text that had one.
 * Sentences that the same texts share are one edit.
 */
export function sharedSentences<Text extends TextEdit & { tool: string }>(
  texts: readonly Text[],
): { shared: (TextEdit & { texts: Text[] })[]; left: Map<Text, TextEdit | undefined> } {
  const edited = texts.map((text, index) => ({ text, index, edits: sentenceEdits(text) }));
  const holders = groupByEach(edited, ({ edits }) => [...new Set(edits.map(keyOf))]);
  const inSeveral = [...holders].filter(([, group]) => new Set(group.map(({ text }) => text.tool)).size > 1);
  const statements = new Set(edited.flatMap(({ edits }) => edits.filter(saysSomething).map(keyOf)));
  const byHolders = [
    ...groupBy(inSeveral, ([, group]) => group.map(({ index }) => index).join()).values(),
  ].filter((entries) => entries.some(([key]) => statements.has(key)));
  const common = new Map(byHolders.flat());
  const shared = byHolders.map((entries) => {
    const keys = new Set(entries.map(([key]) => key));
    const group = entries[0]?.[1] ?? [];
    const edits = group[0]?.edits.filter((edit) => keys.has(keyOf(edit))) ?? [];
    const all = (side: keyof TextEdit): string => oneLine(edits.map((edit) => edit[side]).join(' '));
    return { base: all('base'), head: all('head'), texts: group.map(({ text }) => text) };
  });
  const left = edited.flatMap(({ text, edits }): [Text, TextEdit | undefined][] => {
    const taken = edits.filter((edit) => common.has(keyOf(edit)));
    return taken.length > 0 ? [[text, without(text, taken)]] : [];
  });
  return { shared, left: new Map(left) };
}
