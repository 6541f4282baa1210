export interface TextRange {
  start: number;
  end: number;
}

// A full stop that is not an abbreviation's, a blank line, or a line that starts an item of a list.
const BOUNDARY =
  /(?<!\b(?:e\.g|i\.e|etc|vs|eg|ex))[.!?](?=\s+[^\sa-z]|\s+[a-z]+_|\s*$)|[。！？]|\n[ \t]*(?=\n|[-*•#]|\d+[.)] |[\w ]{1,30}:)/g;
const WINDOW = 400;

export function sentencesOf(text: string): string[] {
  const ends = [...Array.from(text.matchAll(BOUNDARY), (found) => found.index + 1), text.length];
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim()).filter(Boolean);
}

/** The words of the sentence before a stretch, those after it, and the sentence that follows. */
export function surroundings(
  text: string,
  { start, end }: TextRange,
): { lead: string; tail: string; next: string } {
  const before = text.slice(Math.max(0, start - WINDOW), start + 1);
  const opening = [...before.matchAll(BOUNDARY)].findLast(({ index }) => index < before.length - 1);
  const after = text.slice(end, end + WINDOW);
  const [closing, following] = Array.from(after.matchAll(BOUNDARY), ({ index }) => index + 1);
  return {
    lead: before.slice(opening ? opening.index + 1 : 0, -1),
    tail: after.slice(0, closing),
    next: closing === undefined ? '' : after.slice(closing, following),
  };
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
