import { stemmer } from 'stemmer';

/** Scripts that are written without spaces, or whose words take endings that no stemmer here knows. */
const UNSPACED =
  '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** A run of letters in an unspaced script (the group), or a run of other letters and digits. */
const WORD = new RegExp(
  `((?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`,
  'gu',
);

const FILLERS = new Set(
  `a about also am an and any are as at be been being but by can could d did do does for from had has have he her
  his how i if in into is it its just ll m may me might must my of on or our please re s shall she should so some
  such t than that the their them then there these they this those to tool us use used using ve want was we were
  what when where whether which while who why will with would you your`.split(/\s+/),
);
/** Between `get` and `HTTP`, and between `HTTP` and `Status`. */
const CAMEL_CASE_BREAK = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const CYRILLIC_OR_GREEK = /^[\p{sc=Cyrillic}\p{sc=Greek}]/u;
/** Those alphabets inflect at the end of a word, so its start stands in for a stem. */
const STEM_LENGTH = 5;

/** Lower-case words in order. Text without spaces gives each two neighbouring characters. */
export function wordList(text: string): string[] {
  const found: string[] = [];
  for (const [word, unspaced] of text.normalize('NFKC').toLowerCase().matchAll(WORD)) {
    const characters = unspaced ? Array.from(unspaced) : [];
    if (characters.length < 2) found.push(word);
    for (let at = 1; at < characters.length; at++) found.push(`${characters[at - 1]}${characters[at]}`);
  }
  return found;
}

export function words(text: string): Set<string> {
  return new Set(wordList(text));
}

/** Descriptions with this `jaccard` or more are near-duplicates. */
export const NEAR_DUPLICATE = 0.6;

/** The share of their words that two sets have in common. Two empty sets share nothing. */
export function jaccard(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

/** `getHTTPStatus` and `get_http-status` as separate words. */
export function spaced(identifier: string): string {
  return identifier
    .replace(CAMEL_CASE_BREAK, ' ')
    .replace(/[\s_./:-]+/g, ' ')
    .trim();
}

/** The words of a tool's or a parameter's name, in lower case. */
export function nameWords(name: string): string[] {
  return spaced(name).toLowerCase().split(' ');
}

/** Only letters and digits, so that indenting, wrapping and quoting do not matter. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

function stem(word: string): string {
  if (/^[a-z]{1,40}$/.test(word)) return stemmer(word);
  return CYRILLIC_OR_GREEK.test(word) ? word.slice(0, STEM_LENGTH) : word;
}

/** The stems that text is matched by, in order, without filler words. */
export function terms(text: string): string[] {
  return wordList(spaced(text))
    .filter((word) => !FILLERS.has(word))
    .map(stem);
}
