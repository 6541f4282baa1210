import { diffArrays } from 'diff';
import { clipped } from '../text/phrases.ts';
import { joined, type Inline, type Room } from './blocks.ts';

const MOST_EDITS = 400;
/** A shared stretch this short, between two edits, is chance: showing it would shred the sentence. */
const CHANCE_WORDS = 2;

interface Stretch {
  same: string[];
  removed: string[];
  added: string[];
}

function stretchesOf(before: string[], after: string[]): Stretch[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ same: [], removed: before, added: after }];
  const stretches: Stretch[] = [{ same: [], removed: [], added: [] }];
  for (const [index, { value, added, removed }] of parts.entries()) {
    const last = stretches.at(-1) as Stretch;
    const chance = index > 0 && index < parts.length - 1 && value.length <= CHANCE_WORDS;
    if (!added && !removed && !chance) stretches.push({ same: value, removed: [], added: [] });
    else {
      if (!added) last.removed = last.removed.concat(value);
      if (!removed) last.added = last.added.concat(value);
    }
  }
  return stretches;
}

/** The whole text, with what was removed and added marked. Short of room, the middle of what is unchanged goes. */
export function wordDiff(before: string, after: string, room: Room): Inline {
  const wordsOf = (text: string): string[] => text.split(/[ \t\r\n]+/).filter(Boolean);
  const stretches = stretchesOf(wordsOf(before), wordsOf(after));
  const share = Math.max(40, room.text / stretches.length);
  const abridged = (text: string): string =>
    text.length > share ? `${text.slice(0, share / 2)} … ${text.slice(-share / 2)}` : text;
  const shown = stretches.slice(0, room.text / 20);
  const pieces = shown.flatMap(({ same, removed, added }): (Inline | false)[] => [
    abridged(same.join(' ')),
    removed.length > 0 && { tone: 'removed', text: clipped(removed.join(' '), share) },
    added.length > 0 && { tone: 'added', text: clipped(added.join(' '), share) },
  ]);
  return joined([...pieces, shown.length < stretches.length && '…'], ' ');
}
