import { cached } from '../../model/memo.ts';

export type Encoding = 'o200k' | 'cl100k';
export type Count = (text: string) => number;

const VOCABULARIES = {
  o200k: () => import('gpt-tokenizer/encoding/o200k_base'),
  cl100k: () => import('gpt-tokenizer/encoding/cl100k_base'),
};

// `<|endoftext|>` in a description is billed as ordinary text.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** A counter that remembers its texts, since most are the same on both sides. */
export async function openCounter(encoding: Encoding): Promise<Count> {
  const { countTokens } = await VOCABULARIES[encoding]();
  const known = new Map<string, number>();
  return (text) => cached(known, text, () => countTokens(text, AS_TEXT));
}

export async function countText(text: string): Promise<number> {
  return (await openCounter('o200k'))(text);
}
