import type { Form } from '../../../schema/forms.ts';
import type { Parameter } from '../../../schema/walk.ts';
import type { Json } from '../../../toolset/json.ts';
import type { Tool } from '../../../toolset/types.ts';
import { surroundings } from '../prose/sentences.ts';
import type { Text } from '../prose/texts.ts';
import { literalAt, matchAt, type Literal } from './literals.ts';
import { capped, standingOf } from './standing.ts';
import type { Example } from './types.ts';

const CUE =
  /(?:\b(?:e\.g\b\.?|eg\b\.?|ex[.:]|for (?:example|instance)|examples?(?: \w+){0,3}(?=:)|example|defaults?(?: to| is|(?=:))|(such as|like)|z\. ?B\.|p\. ?e[jx]\.|por e[jx]emplo|par exemple|beispiel)|例如|例えば|例[:：]|например)[,:：]?\s*(?:[-*•] +)?(?:```\w*\s*)?/giu;
/** From one value of a list to the next, past a gloss such as "(1 day)" or "for weekly". */
const SEPARATOR = /(?: ?\([^()\n]{1,80}\)| for [\w -]{1,30}(?=,))?(?:[,;]? +(?:or|and) +|[,;、]\s*| *\n\s*[-*•] +)/y;
const CLOSER = /\s*(?:$|[,;)\n]|\.(?:\s|$))| (?:or|and|for) | \(/y;
const OPEN_END = new Set<Json>(['etc', 'more', 'others', 'similar', 'so']);
const LONGEST_LIST = 50;

function listAt(text: string, start: number): Literal[] {
  const literals: Literal[] = [];
  for (let at = start; literals.length < LONGEST_LIST; ) {
    const literal = literalAt(text, at);
    if (!literal || (!literal.delimited && OPEN_END.has(literal.value)) || (literals[0] && literals[0].delimited !== literal.delimited)) break;
    if (!literal.delimited && !matchAt(CLOSER, text, literal.end)) break;
    literals.push(literal);
    const separator = matchAt(SEPARATOR, text, literal.end);
    if (!separator) break;
    at = literal.end + separator[0].length;
  }
  return literals;
}

/** The literal as a value of one of the forms: prose quotes numbers, and leaves the quotes off JSON in a string. */
function fitted(text: string, literal: Literal, forms: Form[]): Json | undefined {
  const takes = (value: Json): boolean =>
    forms.some(({ type }) => {
      const kind = Array.isArray(value) ? 'array' : typeof value;
      return value !== null && (type === undefined || type === kind || (type === 'integer' && kind === 'number'));
    });
  const { value, start, end } = literal;
  if (takes(value)) return value;
  if (typeof value !== 'string') return value !== null && takes('') ? text.slice(start, end) : undefined;
  const inner = literalAt(value, 0);
  return inner?.end === value.length && takes(inner.value) ? inner.value : undefined;
}

/** The values that follow "e.g." and its kin in a parameter's description. */
export function cuedExamples(tool: Tool, parameter: Parameter, text: Text, prose: string): Example[] {
  const allowed = [...parameter.forms, ...parameter.items].flatMap(({ values }) => values ?? []);
  const isAllowed = ({ value }: Literal): boolean =>
    allowed.some((own) => typeof own === 'string' && typeof value === 'string' && own.toLowerCase() === value.toLowerCase());
  return [...prose.matchAll(CUE)].flatMap((cue) => {
    const literals = listAt(prose, cue.index + cue[0].length);
    const last = literals.at(-1);
    // "e.g. `limit=5`" is an argument, and not a value that starts with `limit=`.
    if (!last || matchAt(/`?(\w+)=/y, prose, cue.index + cue[0].length)?.[1] === parameter.key) return [];
    const list = { start: cue.index + cue[0].length, end: last.end };
    const { lead } = surroundings(prose, { start: cue.index, end: cue.index });
    // Further on, an "e.g." in mid-sentence is mostly about some part of the value.
    const aboutWhole = lead.length === cue.index || /^\W*$/.test(lead) || allowed.length > 0;
    const listsValues = literals.some(isAllowed);
    const standing = standingOf(prose, list);
    return literals.flatMap((literal): Example[] => {
      const whole = fitted(prose, literal, parameter.forms);
      const item = fitted(prose, literal, parameter.items);
      const value = whole ?? (item === undefined ? undefined : [item]);
      const word = typeof literal.value === 'string' ? literal.value : '';
      const plain = !literal.delimited && /^\p{L}?[\p{Ll}-]+$/u.test(word);
      if (plain && !listsValues) return [];
      const phrase = allowed.length > 0 && /\s/.test(word);
      const certain = value !== undefined && (listsValues || (aboutWhole && !cue[1] && !phrase));
      return [
        {
          target: tool,
          parameter: parameter.name,
          value: value ?? literal.value,
          source: 'prose',
          standing: capped(standing, certain),
          at: text.at(literal.start),
          written: { text, start: literal.start, end: literal.end },
        },
      ];
    });
  });
}
