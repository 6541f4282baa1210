import type { Remarks } from '../../model/remarks.ts';
import { capped, strong, type Block, type DisplayLimits } from '../blocks.ts';
import { sentence } from './context.ts';

/** A gap's message can hold the end of a process's output, which is worth more space than a description. */
const GAP_TEXT = 2000;

/** What a reader must see first: what was not checked, and why. */
export function prominentRemarks({ gaps, notices }: Remarks, limits: DisplayLimits): Block[] {
  const wider = {
    rows: Math.max(limits.rows, 2),
    text: Math.max(limits.text, limits.rows > 0 ? GAP_TEXT : 0),
  };
  return [
    ...capped(gaps, wider, (shown) => [
      {
        list: shown.map(({ message, toolset }) => [
          strong('Not checked:'),
          toolset && toolset !== 'default' ? [' ', { code: toolset.slice(0, 80) }, ':'] : '',
          ' ',
          sentence(message, wider),
        ]),
      },
    ]),
    ...capped(
      notices.filter(({ prominent }) => prominent),
      wider,
      (shown) => shown.map(({ message }) => ({ paragraph: sentence(message, wider) })),
    ),
  ];
}

export function minorRemarks({ notices }: Remarks, limits: DisplayLimits): Block[] {
  return capped(
    notices.filter(({ prominent }) => !prominent),
    limits,
    (shown) => shown.map(({ message }) => ({ footer: sentence(message, limits) })),
  );
}
