import type { Remarks } from '../../model/remarks.ts';
import { capped, strong, type Block, type Room } from '../blocks.ts';
import { sentence } from './context.ts';

/** A gap's message can hold the end of a process's output, which is worth more room than a description. */
const GAP_TEXT = 2000;

/** What a reader must see first: what was not checked, and why. */
export function warningsOf({ gaps, notices }: Remarks, room: Room): Block[] {
  const roomy = { rows: Math.max(room.rows, 2), text: Math.max(room.text, room.rows > 0 ? GAP_TEXT : 0) };
  return [
    ...capped(gaps, roomy, (shown) => [
      {
        list: shown.map(({ message, toolset }) => [
          strong('Not checked:'),
          toolset && toolset !== 'default' ? [' ', { code: toolset.slice(0, 80) }, ':'] : '',
          ' ',
          sentence(message, roomy),
        ]),
      },
    ]),
    ...capped(
      notices.filter(({ prominent }) => prominent),
      roomy,
      (shown) => shown.map(({ message }) => ({ paragraph: sentence(message, roomy) })),
    ),
  ];
}

export function asidesOf({ notices }: Remarks, room: Room): Block[] {
  return capped(
    notices.filter(({ prominent }) => !prominent),
    room,
    (shown) => shown.map(({ message }) => ({ footer: sentence(message, room) })),
  );
}
