import type { Count } from '../counter.ts';

// Claude's and Gemini's vocabularies are not shipped. o200k is near to both, once the seams are counted
// at which it joins what they keep apart: a mark and the word after it (`_id`), and a mark and a line break.
const SEAM = /(?<=[\p{L}\p{N}])[_./-](?=\p{L})|[^\s\p{L}\p{N}]\n/gu;
const LATER_DIGITS = /\d(\d\d?)/g;

export function claudePieces(text: string, count: Count): number {
  return count(text) + (text.match(SEAM)?.length ?? 0);
}

/** Gemini also spends a token on every digit, where o200k takes up to three at a time. */
export function geminiPieces(text: string, count: Count): number {
  let pieces = claudePieces(text, count);
  for (const [digits] of text.matchAll(LATER_DIGITS)) pieces += digits.length - 1;
  return pieces;
}
