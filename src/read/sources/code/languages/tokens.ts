// Finds strings and comments without parsing. A closing mark is always optional, which keeps the search linear.

import { cached, memoized } from '../../../../model/memo.ts';
import type { Language } from './types.ts';

const ESCAPE = String.raw`\\[^]`;

/** A string that ends at `quote` or with its line. */
export function lineString(quote: string): string {
  return String.raw`${quote}[^${quote}\\\n]*(?:${ESCAPE}[^${quote}\\\n]*)*${quote}?`;
}

/** A string that may span lines, between two of `quotes`. */
export function longString(quotes: string): string {
  return String.raw`${quotes}(?:[^\\]|${ESCAPE})*?(?:${quotes}|$)`;
}

/** Not the `/*` of a glob or of a regular expression. */
export const SLASH_COMMENT: string = String.raw`//[^\n]*|(?<![*/\\[])/\*[^]*?(?:\*/|$)`;

/** See `Language.stringOrComment`. An escape outside a string, as in a regular expression, is kept too. */
export function stringOrComment(strings: string[], comment: string): RegExp {
  return new RegExp(`(${[...strings, ESCAPE].join('|')})|${comment}`, 'g');
}

const KEPT_TEXTS = 5_000;
const strippedOf = memoized<Language, Map<string, string>>(() => new Map());

/** For a file that has not been parsed. Whatever is decided by searching its text looks at this. */
export function withoutComments(text: string, language: Language): string {
  const stripped = strippedOf(language);
  if (stripped.size > KEPT_TEXTS) stripped.clear();
  return cached(stripped, text, () => text.replace(language.stringOrComment, '$1'));
}
