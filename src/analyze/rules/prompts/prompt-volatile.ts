import { clipped } from '../../../model/text/phrases.ts';
import { promptTexts } from '../prose/passages.ts';
import type { Rule } from '../types.ts';

/** A template's hole, in the usual syntaxes. */
export const HOLE =
  /\{\{[^{}\n]{1,120}\}\}|\$?\{[^{}"\n][^{}\n]{0,119}\}|<%=?[^\n]{1,120}?%>|%\(\w+\)s|\$[A-Za-z_]\w*/g;
const CLOCK =
  /(?<![a-z])(?:now|utcnow|time|timestamp|datetime|current_?(?:date_?)?time(?:stamp)?|uuid\d?|request_?id)(?![a-z])|new Date\(\)/i;
const COARSE =
  /zone|\.date\(\)|DateString|slice\(0, ?10\)|substring\(0, ?10\)|split\(['"]T|today|(?:get(?:Full)?|\.)(?:year|month|day)|(?:strftime\(|date: ?|:)['"]?(?:%[YymdBbAae][-/, .]*)+['"]?\)?\s*\}/i;
const WRITTEN_CLOCK =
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
    promptTexts(side).flatMap((source) => {
      const { text, label } = source;
      const found =
        [...text.matchAll(HOLE)].find(([hole]) => CLOCK.test(hole) && !COARSE.test(hole)) ??
        WRITTEN_CLOCK.exec(text);
      if (!found) return [];
      return [
        {
          ...source.at(found.index),
          message: `\`${clipped(found[0], 80)}\` makes ${label} differ in every request. The provider's prompt cache then misses from there on.`,
          remedy: 'Give only the date, or move the time into the latest user message.',
        },
      ];
    }),
};
