import type { Count } from '../counter.ts';

// Claude's and Gemini's vocabularies are not shipped. o200k is near to both, but joins two things that they
// keep apart: a mark and the word after it (`_id`), and a mark and a line break. Each adds a token.
const JOINED_BY_O200K = /(?<=[\p{L}\p{N}])[_./-](?=\p{L})|[^\s\p{L}\p{N}]\n/gu;
const DIGIT_GROUP = /\d(\d\d?)/g;

export function claudePieces(text: string, count: Count): number {
  return count(text) + (text.match(JOINED_BY_O200K)?.length ?? 0);
}

/** Gemini also spends a token on every digit, where o200k takes up to three at a time. */
export function geminiPieces(text: string, count: Count): number {
  let pieces = claudePieces(text, count);
  for (const [digits] of text.matchAll(DIGIT_GROUP)) pieces += digits.length - 1;
  return pieces;
}
