import { distance } from 'fastest-levenshtein';

function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

/** The known word that `typed` is probably a typo of. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const folded = fold(typed);
  let best: string | undefined;
  let limit = Math.max(2, Math.floor(folded.length / 3));
  for (const word of known) {
    const edits = distance(folded, fold(word));
    if (edits <= limit && edits < folded.length) [best, limit] = [word, edits - 1];
  }
  return best;
}

/** "Did you mean `x`?" when a known word is close, and `otherwise` when none is. */
export function didYouMean(typed: string, known: Iterable<string>, otherwise: string): string {
  const word = nearest(typed, known);
  return word === undefined ? otherwise : `Did you mean \`${word}\`?`;
}
