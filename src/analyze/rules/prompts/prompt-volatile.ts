import { eitherOf } from '../../../model/text/patterns.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { promptPassages } from '../prose/passages.ts';
import type { Rule } from '../types.ts';

/** Where a template takes a value. */
export const TEMPLATE_SLOT = eitherOf(
  'g',
  // {{now}}
  /\{\{[^{}\n]{1,120}\}\}/,
  // {now} and ${now}, but not JSON
  /\$?\{[^{}"\n][^{}\n]{0,119}\}/,
  // <%= now %>
  /<%=?[^\n]{1,120}?%>/,
  // %(now)s
  /%\(\w+\)s/,
  // $now
  /\$[A-Za-z_]\w*/,
);
const NEW_EVERY_REQUEST =
  /(?<![a-z])(?:now|utcnow|time|timestamp|datetime|current_?(?:date_?)?time(?:stamp)?|uuid\d?|request_?id)(?![a-z])|new Date\(\)/i;
/** A slot that keeps no more of the clock than the day or the time zone. */
const DATE_ONLY = eitherOf(
  'i',
  /zone|\.date\(\)|DateString/,
  // The first ten characters of an ISO timestamp
  /slice\(0, ?10\)|substring\(0, ?10\)|split\(['"]T/,
  /today|(?:get(?:Full)?|\.)(?:year|month|day)/,
  // A format with only date fields, such as %Y-%m-%d
  /(?:strftime\(|date: ?|:)['"]?(?:%[YymdBbAae][-/, .]*)+['"]?\)?\s*\}/,
);
/** "Current time: 2026-03-01 09:30", in a prompt that was saved after it was filled in. */
const WRITTEN_TIMESTAMP =
  /\b(?:current (?:date and |date\/)?(?:date)?time(?:stamp)?|time now|it is now|now)\b[^\n\d]{0,12}\d{4}-\d\d-\d\d[T ]\d\d:\d\d\S*/i;

export const promptVolatile: Rule = {
  id: 'prompt-volatile',
  severity: 'warning',
  doc: {
    summary:
      'The system prompt or the instructions hold a timestamp, or another value that is new in every request. A date alone is fine.',
    why: "Providers cache a request's prefix. Text that always differs makes everything after it, the conversation included, cost full price.",
    fix: 'Give only the date, or move the time into the latest user message.',
    example: { bad: 'The time is {{now}}.', good: 'Today is {{date}}.' },
  },
  check: (side) =>
    promptPassages(side).flatMap((passage) => {
      const { text, label } = passage;
      const found =
        [...text.matchAll(TEMPLATE_SLOT)].find(
          ([slot]) => NEW_EVERY_REQUEST.test(slot) && !DATE_ONLY.test(slot),
        ) ?? WRITTEN_TIMESTAMP.exec(text);
      if (!found) return [];
      return [
        {
          ...passage.at(found.index),
          message: `\`${clipped(found[0], 80)}\` makes ${label} differ in every request. The provider's prompt cache then misses from there on.`,
          remedy: 'Give only the date, or move the time into the latest user message.',
        },
      ];
    }),
};
