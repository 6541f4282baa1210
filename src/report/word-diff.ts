import { diffArrays } from 'diff';
import type { Inline, DisplayLimits } from './blocks.ts';

const MOST_EDITS = 400;
/** A shared stretch this short, between two edits, is chance: showing it would shred the sentence. */
const CHANCE_WORDS = 2;
/** A word with the space before it. Closing punctuation is apart, so that extending a sentence leaves its last word alone. */
const WORD = / ?(?:[^ ]+?(?=[.,;:!?]*(?: |$))|[.,;:!?]+)/g;

interface Stretch {
  same: string;
  removed: string;
  added: string;
}

function wordsOf(text: string): string[] {
  return ` ${text.replace(/[ \t\r\n]+/g, ' ').trim()}`.match(WORD) ?? [];
}

function stretchesOf(before: string[], after: string[]): Stretch[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ same: '', removed: before.join(''), added: after.join('') }];
  const stretches: Stretch[] = [{ same: '', removed: '', added: '' }];
  for (const [index, { value, added, removed }] of parts.entries()) {
    const last = stretches.at(-1) as Stretch;
    const chance = index > 0 && index < parts.length - 1 && value.length <= CHANCE_WORDS;
    if (!added && !removed && !chance) stretches.push({ same: value.join(''), removed: '', added: '' });
    else {
      if (!added) last.removed += value.join('');
      if (!removed) last.added += value.join('');
    }
  }
  return stretches;
}

/** The whole text, with what was removed and added marked. Short of room, the middle of each long stretch goes. */
export function wordDiff(before: string, after: string, limits: DisplayLimits): Inline {
  const stretches = stretchesOf(wordsOf(before), wordsOf(after));
  const share = Math.max(40, limits.text / stretches.length);
  const abridged = (text: string): string =>
    text.length > share ? `${text.slice(0, share / 2)} … ${text.slice(-share / 2)}` : text;
  const marked = (tone: 'removed' | 'added', text: string): Inline =>
    text && [text.startsWith(' ') ? ' ' : '', { tone, text: abridged(text.trim()) }];
  const shown = stretches.slice(0, limits.text / 20);
  return [
    shown.map(({ same, removed, added }) => [
      abridged(same),
      marked('removed', removed),
      marked('added', added),
    ]),
    shown.length < stretches.length ? ' …' : '',
  ];
}
