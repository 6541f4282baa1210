export interface TextRange {
  start: number;
  end: number;
}

/**
 * What to do where it is unclear whether a sentence ends: at a stop before a word in lower case, after "etc.", and
 * at a line that starts with a capital. A rule that quotes a sentence should `join`, so as not to quote half of
 * one. Code that sorts sentences by what they say should `split`, so that two are not judged as one.
 * `everyStop` goes by punctuation alone: it ends a sentence at each `.`, `!` or `?` before a space, even in "e.g.".
 */
export type SplitMode = 'join' | 'split' | 'everyStop';

interface BoundarySigns {
  /** Words whose stop ends no sentence. */
  abbreviation: RegExp;
  /** What must follow a stop. */
  afterStop: RegExp;
  /** What starts a sentence at the start of a line, beside a bullet or a heading. */
  lineStart: RegExp;
}

/** Matches at a sentence's last character: a stop, or the line break before a blank line or a new item. */
function boundary({ abbreviation, afterStop, lineStart }: BoundarySigns): RegExp {
  const stop = String.raw`(?<!\b(?:${abbreviation.source}))[.!?](?=${afterStop.source})`;
  const lineBreak = String.raw`\n[ \t]*(?=\n|[-*•#]|${lineStart.source})`;
  return new RegExp(`${stop}|[。！？]|${lineBreak}`, 'gu');
}

const BOUNDARIES: Record<SplitMode, RegExp> = {
  join: boundary({
    abbreviation: /e\.g|i\.e|etc|vs|eg|ex/,
    // Anything but a word in lower case, unless that is a name such as `get_order`.
    afterStop: /\s+[^\sa-z]|\s+[a-z]+_|\s*$/,
    // "1. " or a label such as "Args:".
    lineStart: /\d+[.)] |[\w ]{1,30}:/,
  }),
  split: boundary({ abbreviation: /e\.g|i\.e|vs/, afterStop: /\s/, lineStart: /\d+[.)]|\p{Lu}/u }),
  everyStop: /[.!?](?=\s)/g,
};
/** How many characters `surroundings` reads on each side. */
const WINDOW = 400;

export function sentencesOf(text: string, mode: SplitMode = 'join'): string[] {
  const ends = [...Array.from(text.matchAll(BOUNDARIES[mode]), (found) => found.index + 1), text.length];
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim()).filter(Boolean);
}

/** A range's sentence up to it (`lead`) and after it (`tail`), and the sentence that follows (`next`). */
export function surroundings(
  text: string,
  { start, end }: TextRange,
): { lead: string; tail: string; next: string } {
  const before = text.slice(Math.max(0, start - WINDOW), start + 1);
  const opening = [...before.matchAll(BOUNDARIES.join)].findLast(({ index }) => index < before.length - 1);
  const after = text.slice(end, end + WINDOW);
  const [closing, following] = Array.from(after.matchAll(BOUNDARIES.join), ({ index }) => index + 1);
  return {
    lead: before.slice(opening ? opening.index + 1 : 0, -1),
    tail: after.slice(0, closing),
    next: closing === undefined ? '' : after.slice(closing, following),
  };
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
