import { eitherOf } from '../../../model/text/patterns.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { nameWords } from '../../../model/text/words.ts';
import { isEnglish } from '../prose/english.ts';
import { promptPassage } from '../prose/passages.ts';
import type { Rule } from '../types.ts';
import { TEMPLATE_SLOT } from './prompt-volatile.ts';

const RELATIVE_DATE =
  /\b(?:yesterday|tomorrow|(?:last|next|this|past) (?:\d+ )?(?:day|week|weekend|month|quarter|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?|(?:day|week|month|year)s? ago)\b/i;
const GIVES_THE_DATE = eitherOf(
  'i',
  /\btoday(?:['’]s date| is|:)/,
  /\bcurrent (?:date|time|day)\b/,
  /\b(?:the )?date(?: is|:)/,
  // "2026-03-01"
  /\b20\d\d-\d\d-\d\d/,
  // "1 March 2026", "March 1, 2026"
  /\b\d{1,2},? (?:[A-Z][a-z]+ )?20\d\d\b/,
);
const DATE_SLOT = /date|time|now|today/i;
const CLOCK_TOOL = /^(?:get )?(?:current )?(?:date|time|datetime|now|today)$/;

export const promptUndated: Rule = {
  id: 'prompt-undated',
  severity: 'note',
  doc: {
    summary: 'Cases say "last week" or "yesterday", and neither the system prompt nor a tool gives the date.',
    why: 'The model counts from a date in its training data, and asks for the wrong period.',
    fix: "Put today's date in the system prompt.",
    example: { bad: 'You are a support agent.', good: 'You are a support agent. Today is {{date}}.' },
  },
  check: (side) => {
    const system = promptPassage(side, 'system');
    const relative = side.cases.find(
      ({ message, expect }) => expect.length > 0 && RELATIVE_DATE.test(message),
    );
    if (!system || !relative || !isEnglish(system.text) || GIVES_THE_DATE.test(system.text)) return [];
    const filledIn = (system.text.match(TEMPLATE_SLOT) ?? []).some((slot) => DATE_SLOT.test(slot));
    const hasClock = side.tools.some(({ name }) => CLOCK_TOOL.test(nameWords(name).join(' ')));
    if (filledIn || hasClock) return [];
    return [
      {
        ...system.at(0),
        message: `The system prompt gives no date, and a case asks "${clipped(relative.message, 80)}". The model will count from a date in its training data.`,
        remedy: "Add today's date to the system prompt.",
      },
    ];
  },
};
