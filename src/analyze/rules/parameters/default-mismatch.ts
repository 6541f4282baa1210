import type { Json } from '../../../model/json.ts';
import { enumValuesOf } from '../../../model/schema/walk.ts';
import { escapeRegExp } from '../../../model/text/patterns.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { quotation } from '../prose/passages.ts';
import type { Rule } from '../types.ts';
import { eachParameter, type DescribedParameter, type ParameterReport } from './each-parameter.ts';

const VALUE = String.raw`"[^"\n]{1,60}"|'[^'\n]{1,60}'|\x60[^\x60\n]{1,60}\x60|-?\d+(?:,\d{3})*(?:\.\d+)?(?![\w/:-]|\.\d)|[\w-]+`;
/** "Defaults to 5", "default: 5", "the default value is 5", "(default 5)". */
const BEFORE_THE_VALUE = String.raw`\bdefault(?:s|ing)?(?: value)?(?:(?: to| is| of)?\s?[:=]\s?| to | is | of )|(?<=[(,.;] ?)default `;
/** "5 (default)", "5 by default". */
const AFTER_THE_VALUE = String.raw` \((?:the )?default\)| by default\b`;
const STATED = new RegExp(
  `(?:${BEFORE_THE_VALUE})(${VALUE})|(?<![\\w.,-])(${VALUE})(?:${AFTER_THE_VALUE})`,
  'gi',
);
/** After a value: it holds only in some cases, or it is part of a longer phrase. */
const QUALIFIED = /^,? ?(?:for|when|if|on|in|unless|with|or|and|times|[*+x×%])(?![a-z])/i;
/** "30 seconds" may be 30000, and "1 hour" 3600. */
const UNIT =
  /^ ?(?:[kmg]i?b|k|(?:kilo|mega|giga)bytes?|s|sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|weeks?|months?|years?|percent|km|million)\b/i;
const CONVERSIONS = [
  7,
  24,
  30,
  60,
  100,
  365,
  1e3,
  1024,
  1440,
  3600,
  6e4,
  86_400,
  1e6,
  2 ** 20,
  36e5,
  604_800,
  864e5,
  2 ** 30,
];
/** Defaults that stand for "not given", after which the code picks the stated one. */
const PLACEHOLDERS: Json[] = [null, '', 0, -1];
const MAY_BE_LEFT_OUT =
  /^\W*optional\b|\(optional\)|^\W*if (?:omitted|not (?:provided|specified|given|set))\b|(?:^|[(,;] ?)(?:defaults to|(?:the )?default is|default:) /i;
/** What follows is about the fields of the value, and not about the value. */
const START_OF_FIELDS = /\n[ \t]*[-*] |\b(?:each|fields|keys|properties|containing|contains?)\b/i;
const STILL_NEEDED = /\b(?:required|fail|error|refus|reject|invalid|throw|rais)/i;
const QUOTED = /^["'`]/;

/** Its own description, and what the tool's says under its name, as a docstring's `Args:` do. */
function textsOf({ description, key, depth, tool }: DescribedParameter): string[] {
  const name = `\`?${escapeRegExp(key)}\`?`;
  const entry = new RegExp(
    String.raw`^[ \t*-]*(?::param )?${name}(?: \([^)\n]*\))?(?::| - ).*|${name} (?=defaults to )[^;,\n]*`,
    'gm',
  );
  const entries = depth === 0 ? Array.from(tool.description.matchAll(entry)) : [];
  return [
    description,
    ...entries.filter(({ index }) => !/\w/.test(tool.description.charAt(index - 1))).map(([line]) => line),
  ];
}

/** Whether a stated value is the default. Undefined: it is no value of this parameter, as in "defaults to the newest". */
function agrees(stated: string, rest: string, parameter: DescribedParameter): boolean | undefined {
  const actual = parameter.schema.default;
  const value = stated.replace(/^["'`]+|["'`]+$/g, '').toLowerCase();
  if (typeof actual === 'boolean')
    return /^(?:true|false)$/.test(value) ? value === String(actual) : undefined;
  if (typeof actual === 'number') {
    if (!/^-?\d[\d,.]*$/.test(value)) return undefined;
    const number = Number(value.replaceAll(',', ''));
    const converts = (factor: number): boolean => number * factor === actual || actual * factor === number;
    return number === actual || (UNIT.test(rest) && CONVERSIONS.some(converts));
  }
  if (typeof actual !== 'string') return undefined;
  if (value === actual.toLowerCase() || stated === actual || JSON.stringify(actual) === `"${value}"`)
    return true;
  const allowed = enumValuesOf(parameter).some(
    (one) => typeof one === 'string' && one.toLowerCase() === value,
  );
  return allowed || QUOTED.test(stated) ? false : undefined;
}

/** A required parameter that its own description says can be left out. Strict schemas write that as `null`. */
function requiredYetOptional({
  required,
  description,
  forms,
  label,
}: DescribedParameter): ParameterReport | undefined {
  if (!required || forms.some(({ type }) => type === 'null')) return undefined;
  const sentence = sentencesOf(description.split(START_OF_FIELDS)[0] ?? '').find(
    (one) => MAY_BE_LEFT_OUT.test(one) && !STILL_NEEDED.test(one),
  );
  if (!sentence) return undefined;
  return {
    message: `${label} is required, but its description says that it can be left out: ${quotation(sentence)} A model that leaves it out is refused.`,
    remedy: 'Make it optional, or correct the description.',
  };
}

export const defaultMismatch: Rule = {
  id: 'default-mismatch',
  severity: 'warning',
  doc: {
    summary:
      "A description states a parameter's default, and the schema's `default` is another value. Or it says that a required parameter can be left out.",
    why: 'The model leaves the parameter out to get the value that it read of, and gets the other.',
    fix: 'Correct whichever is out of date, or leave the value to the schema.',
    example: {
      bad: '"limit": { "default": 50, "description": "Rows a page. Defaults to 20." }',
      good: '"limit": { "default": 50, "description": "Rows a page. Defaults to 50." }',
    },
  },
  check: eachParameter((parameter) => {
    const actual = parameter.schema.default;
    if (actual === undefined) return requiredYetOptional(parameter);
    if (PLACEHOLDERS.includes(actual)) return undefined;
    const [wrong] = textsOf(parameter).flatMap((text) => {
      const claims = Array.from(text.matchAll(STATED), (found) => {
        const [stated, rest] = [found[1] ?? found[2] ?? '', text.slice(found.index + found[0].length)];
        return {
          stated,
          holds: agrees(stated, rest, parameter),
          isQualified: found[1] !== undefined && QUALIFIED.test(rest),
        };
      });
      return claims.some(({ holds }) => holds)
        ? []
        : claims.filter(({ holds, isQualified }) => holds === false && !isQualified);
    });
    return (
      wrong && {
        message: `${parameter.label} is described as defaulting to \`${wrong.stated.replaceAll('`', '')}\`, but the schema's default is \`${clipped(JSON.stringify(actual), 60)}\`. A model that leaves it out gets a value that it did not expect.`,
        remedy: 'Correct the description or the `default`, whichever is out of date.',
      }
    );
  }),
};
