const REMOVED = '[removed]';
const WORD = /[\w*•…+/=.~-]+/g;
const MASKED = /\w(?:\*{2,}|•{2,})|(?:\*{2,}|•{2,}|\.{3}|…)\w/;

type Secrets = readonly (string | undefined)[];

/** For a provider's complaints, which echo keys whole, in part or masked: drops each word that may be of one. */
export function redact(text: string, secrets: Secrets): string {
  const known = secrets.filter((secret) => secret !== undefined);
  return text.replace(/\/\/[^\s/@]+@/g, `//${REMOVED}@`).replace(WORD, (word) => {
    const bare = word.replace(/\.+$/, '');
    const ofSecret = (secret: string): boolean =>
      MASKED.test(bare) ||
      shares(bare, secret, 6) ||
      (bare.length >= 4 && (secret.startsWith(bare) || secret.endsWith(bare)));
    return known.some(ofSecret) ? `${REMOVED}${word.slice(bare.length)}` : word;
  });
}

/** For a model's answer, which must otherwise stay as it is: drops only words that hold much of a key. */
export function scrub(text: string, secrets: Secrets): string {
  return text.replace(/[\w+/=-]{12,}/g, (word) =>
    secrets.some((secret) => secret && shares(word, secret, 12)) ? REMOVED : word,
  );
}

function shares(word: string, secret: string, length: number): boolean {
  for (let start = 0; start + length <= word.length; start++) {
    if (secret.includes(word.slice(start, start + length))) return true;
  }
  return false;
}
