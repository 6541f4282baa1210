import type { Rule } from '../types.ts';
import { eachParameter, hasType, type DescribedParameter } from './each-parameter.ts';

const DATE_WORD = /^(?:date|datetime|timestamp|time|deadline|birthday|dob)$/;
/** These are moments unless they are said to be something else. */
const BOUND_IN_TIME = /^(?:since|until)$/;
const ANOTHER_BOUND =
  /\b(?:sha|hash|refs?|revision|tag|branch|version|release|cursor|token|id|offset|sequence|index|line|block|selector|condition|event to|state|text|(?:this|given|which|the) commit)\b/i;
const NAMES_A_UNIT = /\b(?:ms|minutes|hours|days|weeks|year|nanoseconds)\b/i;
const DATE_FORMAT =
  /\b(?:ISO|RFC|unix|epoch|y{2,4}|hh|dd|format(?:ted)?|natural language|relative|milliseconds|seconds)|\d{2}/i;
const SHOWS_A_VALUE = /\be\.g\b|\bexample|\bsuch as\b|\blike\b|["'`]\S/i;
/** Gives an id's shape, or says where to get it. */
const ID_ORIGIN =
  /\b(?:from|returned|obtained|found|given|provided|listed|shown|see|use|call|get|via|uuid|guid|numeric|digits?|number|format|prefix(?:ed)?|starts? with|slug|email|name|sha|hash|arn|node)\b|\d|\w_\w/i;
/** `start_time` is a moment, where `cook_time` is a duration. */
const MOMENT_PREFIX = /^(?:start|end|begin|due|from|to|pickup|arrival|departure)$/;
/** A name that ends so is a date only if something else says so too. */
const MAY_BE_A_DATE = /^(?:from|to|start|end|after|before|due|when)$/;
const MENTIONS_A_DATE = /\b(?:date|time|timestamp|day)\b/i;
/** The word before `at` in `created_at`, `expires_at` and `due_at`. */
const BEFORE_AT = /(?:ed|s|due)$/;
const NAMES_A_DATE_STANDARD = /\b(?:ISO[ -]?8601|RFC ?3339|YYYY)/i;

/** A place in time that the service itself hands out. */
const OPAQUE_MARK = /^\W*(?:an? |the )?(?:\w+ )?\w*(?:token|cursor)\b/i;

function isDate({ words, description }: DescribedParameter): boolean {
  const last = words.at(-1) ?? '';
  if (OPAQUE_MARK.test(description)) return false;
  if (last === 'time') return words.length === 1 || MOMENT_PREFIX.test(words[0] ?? '');
  if (BOUND_IN_TIME.test(last))
    return MENTIONS_A_DATE.test(description) || (words[0] !== 'wait' && !ANOTHER_BOUND.test(description));
  if (MAY_BE_A_DATE.test(last)) return words[0] === 'date' || MENTIONS_A_DATE.test(description);
  return DATE_WORD.test(last) || (words.length > 1 && last === 'at' && BEFORE_AT.test(words.at(-2) ?? ''));
}

export const paramFormat: Rule = {
  id: 'param-format',
  severity: 'warning',
  doc: {
    summary:
      'A date or time, such as a `since` or an `until`, has no format. For an id that gives neither its shape nor its source, it is a note.',
    why: 'The model picks a format, such as `03/04/2026` or `next Friday`, and the backend refuses it or reads another day. It makes up an id that it was not told how to find.',
    fix: 'Add `format` or `pattern`, or say the format with an example.',
    example: {
      bad: '"start_date": { "type": "string", "description": "The first day." }',
      good: '"start_date": { "type": "string", "format": "date", "description": "The first day, as YYYY-MM-DD." }',
    },
  },
  check: eachParameter((parameter) => {
    const { label, words, schema, description, elsewhere, english, tool } = parameter;
    const told = `${description}\n${elsewhere}`;
    const constrained = ['format', 'pattern', 'examples', 'example', 'default'].some(
      (keyword) => schema[keyword],
    );
    if (!english || constrained || SHOWS_A_VALUE.test(told)) return undefined;
    const isBareDate =
      isDate(parameter) && !DATE_FORMAT.test(told) && !NAMES_A_DATE_STANDARD.test(tool.description);
    const isBound = BOUND_IN_TIME.test(words.at(-1) ?? '');
    if (isBareDate && isBound && hasType(parameter, 'integer', 'number') && !NAMES_A_UNIT.test(told)) {
      return {
        message: `${label} is a time as a number, with no unit. The model may send seconds where the backend reads milliseconds.`,
        remedy: 'Say what it counts, such as "Unix time in seconds".',
      };
    }
    if (!hasType(parameter, 'string')) return undefined;
    if (isBareDate) {
      return {
        message: `${label} is a date or time with no format. The model will pick one, and the backend may refuse or misread it.`,
        // A model writes ISO 8601 unasked, which most backends take.
        quiet: !parameter.required || (words.includes('date') && !words.includes('time')),
        remedy: 'Add `"format": "date"` or `"date-time"`, or state the format with an example.',
      };
    }
    if (words.at(-1) !== 'id' || description === '' || ID_ORIGIN.test(told.replaceAll(parameter.key, '')))
      return undefined;
    return {
      severity: 'note',
      message: `${label} is an id with no format or source. The model may send a name, or make one up.`,
      remedy: 'Show one, or name the tool that returns it.',
    };
  }),
};
