import type { Json } from '../../../../model/json.ts';
import type { Form } from '../../../../model/schema/forms.ts';
import { enumValuesOf, parametersOf, type Parameter } from '../../../../model/schema/walk.ts';
import { surroundings } from '../../../../model/text/sentences.ts';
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
  const inOwnText = passage.parameter !== undefined;
  const keys = inOwnText ? [parameter.key] : parametersOf(tool.inputSchema).map(({ key }) => key);
  return introducedLists(prose).flatMap(({ at, cue, weak, literals }) => {
    const list = { start: literals[0]?.start ?? at, end: literals.at(-1)?.end ?? at };
    // "e.g. `limit=5`" is an argument, and a JSON object or `search(...)` in the tool's description is a call.
    const [, key, call] = ARGUMENT_OR_CALL.exec(prose.slice(list.start, list.end)) ?? [];
    if (keys.includes(key ?? '') || (!inOwnText && (call || !/^example/i.test(cue)))) return [];
    const { lead } = surroundings(prose, { start: at, end: at });
    // After the first sentence, an "e.g." in mid-sentence is mostly about some part of the value.
    const aboutWhole =
      (lead.length === at || /^\W*$/.test(lead) || allowed.length > 0) &&
      !(INTRODUCES_A_FRAGMENT.test(lead) && !/^example/i.test(cue));
    const listsValues = literals.some(isAllowed);
    const intent = intentOf(prose, list);
    return literals.flatMap((literal): Example[] => {
      const whole = asValueOf(prose, literal, parameter.forms);
      const item = asValueOf(prose, literal, parameter.items);
      const value = whole ?? (item === undefined ? undefined : [item]);
      const word = typeof literal.value === 'string' ? literal.value : '';
      const plain = !literal.delimited && ORDINARY_WORD.test(word);
      if (plain && !listsValues) return [];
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
          at: passage.at(literal.start),
          written: { passage, start: literal.start, end: literal.end },
        },
      ];
    });
  });
}
