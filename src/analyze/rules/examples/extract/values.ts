import { isObject, type Json } from '../../../../model/json.ts';
import { propertiesOf, type Form } from '../../../../model/schema/forms.ts';
import { enumValuesOf, parametersOf, type Parameter } from '../../../../model/schema/walk.ts';
import { surroundings } from '../../../../model/text/sentences.ts';
import { terms } from '../../../../model/text/words.ts';
import type { Tool } from '../../../../model/tool.ts';
import type { Passage } from '../../prose/passages.ts';
import type { Example } from '../types.ts';
import { unclearUnless, intentOf } from './intent.ts';
import { introducedLists } from './lists.ts';
import { literalAt, type Literal } from './literals.ts';

/** What follows "a prefix, e.g." is only part of a value. */
const INTRODUCES_A_FRAGMENT =
  /\b(?:prefix(?:es|ed)?|suffix(?:es)?|(?:starts?|ends?) with|extensions?|schemes?|characters?|separators?|wildcards?|operators?|qualifiers?|keywords?)\W*$/i;
/** Group 1 is the key of `limit=5`. Group 2 opens `search(…)` or a JSON object. */
const ARGUMENT_OR_CALL = /^`?(?:(\w+) ?=|([\w.-]+\(|\{))/;
const ORDINARY_WORD = /^\p{L}?[\p{Ll}-]+$/u;

/** After one of these, the words before an "e.g." may be about something other than the parameter. */
const TURNS_ELSEWHERE = /\b(?:of|by|for|with|to|in|on|from|as|about|per|that|which|when|if|whether)\b|:/i;
/** Group 1 is what a gloss such as "`region`: group by region" explains. */
const GLOSS = /([\w/-]+)['"`*]* ?(?::|=|[-–] )/g;

/** Whether the words before a cue end on the parameter itself: "The state, e.g." or "Filter by state, e.g.". */
function introducesParameter(lead: string, { key }: Parameter): boolean {
  return !TURNS_ELSEWHERE.test(lead) || terms(key).includes(terms(lead).at(-1) ?? '');
}

/** Whether a sentence explains one of the choices, so that an example in it is a remark on that choice. */
function explainsAChoice(lead: string, allowed: readonly Json[]): boolean {
  const choices = allowed.flatMap((own) => (typeof own === 'string' ? [terms(own)] : []));
  return Array.from(lead.matchAll(GLOSS), ([, label = '']) => terms(label)).some(
    (label) => label.length > 0 && choices.some((choice) => label.every((term) => choice.includes(term))),
  );
}

/** The literal as a value of one of the forms: prose quotes numbers, and leaves the quotes off JSON in a string. */
function asValueOf(text: string, literal: Literal, forms: Form[]): Json | undefined {
  const takes = (value: Json): boolean =>
    forms.some(({ type }) => {
      const kind = Array.isArray(value) ? 'array' : typeof value;
      return (
        value !== null && (type === undefined || type === kind || (type === 'integer' && kind === 'number'))
      );
    });
  const { value, start, end } = literal;
  if (takes(value)) return value;
  if (typeof value !== 'string') return value !== null && takes('') ? text.slice(start, end) : undefined;
  const inner = literalAt(value, 0);
  return inner?.end === value.length && takes(inner.value) ? inner.value : undefined;
}

/** A parameter's example may show the whole call: `{"data": {…}}` for `data`. */
function unwrapped(value: Json | undefined, { key, forms }: Parameter): Json | undefined {
  const isCall =
    isObject(value) &&
    Object.hasOwn(value, key) &&
    forms.some((form) => propertiesOf(form).size > 0) &&
    !forms.some((form) => propertiesOf(form).has(key));
  return isCall ? value[key] : value;
}

/**
 * The values that a parameter's description lists, and those in its tool's description that may be for it.
 */
export function valueExamples(tool: Tool, parameter: Parameter, passage: Passage, prose: string): Example[] {
  const allowed = enumValuesOf(parameter);
  const isAllowed = ({ value }: Literal): boolean =>
    allowed.some(
      (own) =>
        typeof own === 'string' && typeof value === 'string' && own.toLowerCase() === value.toLowerCase(),
    );
  const isSibling = (word: string): boolean =>
    word !== parameter.key && parametersOf(tool.inputSchema).some(({ key }) => key === word);
  const inOwnText = passage.parameter !== undefined;
  const keys = inOwnText ? [parameter.key] : parametersOf(tool.inputSchema).map(({ key }) => key);
  return introducedLists(prose).flatMap(({ at, cue, weak, literals }) => {
    const list = { start: literals[0]?.start ?? at, end: literals.at(-1)?.end ?? at };
    // "e.g. `limit=5`" is an argument, and a JSON object or `search(...)` in the tool's description is a call.
    const [, key, call] = ARGUMENT_OR_CALL.exec(prose.slice(list.start, list.end)) ?? [];
    if (keys.includes(key ?? '') || (!inOwnText && (call || !/^example/i.test(cue)))) return [];
    const { lead } = surroundings(prose, { start: at, end: at });
    const standsAlone = /^\W*$/.test(lead);
    // After the first sentence, an "e.g." in mid-sentence is mostly about some part of the value.
    const aboutWhole =
      (lead.length === at || standsAlone || (allowed.length > 0 && !/\( *$/.test(lead))) &&
      !explainsAChoice(lead, allowed) &&
      !(INTRODUCES_A_FRAGMENT.test(lead) && !/^example/i.test(cue));
    // "Defaults to 'all'" may say what leaving it out does.
    const offered =
      !/^default/i.test(cue) && (standsAlone || (lead.length === at && introducesParameter(lead, parameter)));
    const listsValues = literals.some(isAllowed);
    const intent = intentOf(prose, list);
    return literals.flatMap((literal): Example[] => {
      const whole = asValueOf(prose, literal, parameter.forms);
      const item = asValueOf(prose, literal, parameter.items);
      const value = unwrapped(whole, parameter) ?? (item === undefined ? undefined : [item]);
      const word = typeof literal.value === 'string' ? literal.value : '';
      const plain = !literal.delimited && ORDINARY_WORD.test(word);
      if (plain && !listsValues) return [];
      // "Defaults to `end` minus `period`" is about other parameters.
      if (/^default/i.test(cue) && !isAllowed(literal) && isSibling(word)) return [];
      const phrase = allowed.length > 0 && /\s/.test(word);
      const certain =
        inOwnText &&
        value !== undefined &&
        !literal.guessed &&
        (listsValues || (aboutWhole && !weak && !phrase));
      return [
        {
          target: tool,
          parameter: parameter.name,
          value: value ?? literal.value,
          source: 'prose',
          intent: unclearUnless(intent, certain),
          guessed: !(certain && literal.delimited && (listsValues || offered)),
          at: passage.at(literal.start),
          written: { passage, start: literal.start, end: literal.end },
        },
      ];
    });
  });
}
