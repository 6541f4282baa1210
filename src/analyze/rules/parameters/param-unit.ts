import { descriptionOf } from '../../../model/schema/forms.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Rule } from '../types.ts';
import { eachParameter, hasType } from './each-parameter.ts';

const QUANTITIES = [
  {
    name: /^(?:timeout|duration|delay|interval|ttl|wait|latency|retention|timestamp|expiry|expiration)$/,
    unit: /\b(?:[mnu]s|(?<!['’])s|(?:milli|micro|nano)?sec(?:ond)?s?|millis|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|months?|years?|frames?|ticks?)\b|\d ?m?s\b/i,
    choice: 'seconds or milliseconds',
  },
  {
    name: /^(?:amount|price|cost|fee|budget|balance|salary)$/,
    unit: /\b(?:cents?|dollars?|euros?|pounds?|pence|yen|usd|eur|gbp|jpy|inr|(?:minor|major|smallest|whole)(?: \w+)? units?|sub-?units?|pais[ae]|decimal|tokens?|credits?|points?|pixels?|px|percent|wei|satoshis?|(?:number|amount) of)\b|[$€£¥%]|\d\.\d\d\b/i,
    choice: 'cents or whole units of the currency',
  },
  {
    name: /^(?:distance|radius|altitude)$/,
    unit: /\b(?:[kcm]?m|(?:kilo|centi|milli)?met(?:er|re)s?|miles?|mi|feet|ft|inch(?:es)?|pixels?|px|degrees?|edits?|cosine|similarity|ratio|fraction|0 (?:and|to) 1)\b/i,
    choice: 'metres, kilometres or miles',
    // Elsewhere it is as likely a likeness between vectors, or a blur.
    onlyWith:
      /\b(?:lat(?:itude)?|location|address|city|nearby|near|places?|geo\w*|maps?|routes?|coordinates?)\b/i,
  },
];
/** "All amounts are in cents", in the tool's own description. */
const UNIT_FOR_ALL = /\b(?:are|is|all) in \w+/;

export const paramUnit: Rule = {
  id: 'param-unit',
  severity: 'warning',
  doc: {
    summary:
      'A duration, an amount of money or a distance is a number with no unit. It is a note for a nested field, for a distance in a tool that is not about places, or where a default or a like parameter shows the scale.',
    why: 'The call is valid and wrong by a factor of 100 or 1,000: a refund of 25 cents for 25 dollars.',
    fix: 'Put the unit in the name or the description.',
    example: {
      bad: '"amount": { "type": "number", "description": "The amount to refund." }',
      good: '"amount_cents": { "type": "integer", "description": "The amount to refund, in cents." }',
    },
  },
  check: eachParameter((parameter) => {
    const { label, words, description, elsewhere, english, name, tool } = parameter;
    const quantity = QUANTITIES.find((own) => own.name.test(words.at(-1) ?? ''));
    if (!quantity || !english || !hasType(parameter, 'number', 'integer')) return undefined;
    const told = `${words.join(' ')} ${description} ${elsewhere} ${UNIT_FOR_ALL.exec(tool.description)?.[0] ?? ''}`;
    const others = parametersOf(tool.inputSchema).filter((other) => other.name !== name);
    if (quantity.unit.test(told) || others.some(({ key }) => /units?$/i.test(key))) return undefined;
    const minor =
      Boolean(parameter.schema.default) ||
      parameter.depth > 0 ||
      quantity.onlyWith?.test(
        [tool.description, ...[tool.name, ...others.map(({ key }) => key)].flatMap(nameWords)].join(' '),
      ) === false ||
      others.some(
        ({ key, forms }) =>
          quantity.name.test(nameWords(key).at(-1) ?? '') && quantity.unit.test(descriptionOf(forms)),
      );
    return {
      ...(minor && { severity: 'note' }),
      // By custom, a TTL is in seconds, and a price that takes fractions is in whole units.
      quiet: words.at(-1) === 'ttl' || (words.at(-1) === 'price' && hasType(parameter, 'number')),
      message: `${label} has no unit: it could be ${quantity.choice}.`,
      remedy: 'Put the unit in its name or description.',
    };
  }),
};
