const REMOVED = '[removed]';
const WORD = /[\w*•…+/=.~-]+/g;
const MASKED = /\w(?:\*{2,}|•{2,})|(?:\*{2,}|•{2,}|\.{3}|…)\w/;
const URL_CREDENTIALS = /\/\/[^\s/@]+@/g;

// How many characters in a row a word must share with a key to be removed.
const SHARED_IN_ERROR = 6;
const SHARED_AT_EITHER_END = 4;
const SHARED_IN_ANSWER = 12;
const LONG_WORD = new RegExp(`[\\w+/=-]{${SHARED_IN_ANSWER},}`, 'g');

type Secrets = readonly (string | undefined)[];

/** For a provider's errors, which echo keys whole, in part or masked: removes each word that may come from one. */
export function redact(text: string, secrets: Secrets): string {
  const known = secrets.filter((secret) => secret !== undefined);
  return text.replace(URL_CREDENTIALS, `//${REMOVED}@`).replace(WORD, (word) => {
    const bare = word.replace(/\.+$/, '');
    const ofSecret = (secret: string): boolean =>
      MASKED.test(bare) ||
      shares(bare, secret, SHARED_IN_ERROR) ||
      (bare.length >= SHARED_AT_EITHER_END && (secret.startsWith(bare) || secret.endsWith(bare)));
    return known.some(ofSecret) ? `${REMOVED}${word.slice(bare.length)}` : word;
  });
}

/** For a model's answer, which must otherwise stay as it is: drops only words that hold much of a key. */
export function redactAnswer(text: string, secrets: Secrets): string {
  return text.replace(LONG_WORD, (word) =>
    secrets.some((secret) => secret && shares(word, secret, SHARED_IN_ANSWER)) ? REMOVED : word,
  );
}

function shares(word: string, secret: string, length: number): boolean {
  for (let start = 0; start + length <= word.length; start++) {
    if (secret.includes(word.slice(start, start + length))) return true;
  }
  return false;
}
