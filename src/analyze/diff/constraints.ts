import type { Json } from '../../model/json.ts';
import { keywordsIn, type Form, type Keyword } from '../../model/schema/forms.ts';
import { canonical } from '../../model/text/hash.ts';
import { listed } from '../../model/text/phrases.ts';
import { appliesTo, BOUND_KEYWORDS, boundDifferences, NUMBERS } from './bounds.ts';
import type { Difference } from './difference.ts';
import { shown, transition } from './summaries.ts';

/** Keywords that restrict a value in a way that cannot be ordered, with the types that they apply to. */
const RESTRICTIONS = new Map<string, string[] | undefined>([
  ['pattern', ['string']],
  ['format', ['string']],
  ['multipleOf', NUMBERS],
  ['uniqueItems', ['array']],
  ['contains', ['array']],
  ['additionalProperties', ['object']],
  ['unevaluatedProperties', ['object']],
  ['propertyNames', ['object']],
  ['patternProperties', ['object']],
  ['dependentRequired', ['object']],
  ['dependentSchemas', ['object']],
  ['dependencies', ['object']],
  ['not', undefined],
  ['if', undefined],
  ['then', undefined],
  ['else', undefined],
]);

export const CONSTRAINTS: ReadonlySet<string> = new Set([...BOUND_KEYWORDS, ...RESTRICTIONS.keys()]);

function restrictionOf(form: Form, keyword: string): Keyword | undefined {
  return keywordsIn([form], keyword).find(({ value }) => {
    // A schema for the other properties is compared as a member of its own.
    if (keyword.endsWith('Properties') && keyword !== 'patternProperties') return value === false;
    return value !== false && !(keyword === 'propertyNames' && canonical(value) === '{"type":"string"}');
  });
}

function restrictionDifferences(baseForm: Form, headForm: Form, regenerated: boolean): Difference[] {
  return [...RESTRICTIONS].flatMap(([keyword, types]): Difference[] => {
    if (!appliesTo(types, baseForm) || !appliesTo(types, headForm)) return [];
    const [found, base] = [restrictionOf(headForm, keyword), restrictionOf(baseForm, keyword)?.value];
    const head = found?.value;
    if (canonical(base) === canonical(head)) return [];
    // zod 4 spells out each `format` as a `pattern` too.
    const spelledOut = keyword === 'pattern' && !(base && head) && restrictionOf(baseForm, 'format');
    if (regenerated && (keyword === 'additionalProperties' || spelledOut)) return [];
    const divides = (small: Json | undefined, large: Json | undefined): boolean =>
      typeof small === 'number' && typeof large === 'number' && large % small === 0;
    const narrows = head !== undefined && !divides(head, base);
    const widens = base !== undefined && !divides(base, head);
    const summary = transition(`\`${keyword}\``, base, head);
    return [{ kind: 'constraint-changed', path: found?.path, base, head, narrows, widens, summary }];
  });
}

function valueDifferences({ values: base }: Form, headForm: Form, verb: string): Difference[] {
  const head = headForm.values;
  if (!base && !head) return [];
  const path = [...keywordsIn([headForm], 'enum'), ...keywordsIn([headForm], 'const')][0]?.path;
  const change = { kind: 'enum-changed', path, base, head } as const;
  if (!head)
    return [{ ...change, widens: true, summary: `no longer limited to ${listed((base ?? []).map(shown))}` }];
  if (!base) return [{ ...change, narrows: true, summary: `now limited to ${listed(head.map(shown))}` }];
  const missing = (values: Json[], others: Json[]): string[] => {
    const texts = new Set(others.map(canonical));
    return values.filter((value) => !texts.has(canonical(value))).map(shown);
  };
  const [lost, gained] = [missing(base, head), missing(head, base)];
  const phrases = [
    ...(lost.length > 0 ? [`no longer ${verb} ${listed(lost, 'or')}`] : []),
    ...(gained.length > 0 ? [`now ${verb} ${listed(gained)}`] : []),
  ];
  if (phrases.length === 0) return [];
  return [{ ...change, narrows: lost.length > 0, widens: gained.length > 0, summary: phrases.join('; ') }];
}

/** How the values that two matching forms allow differ, leaving out their properties and items. */
export function constraintDifferences(
  base: Form,
  head: Form,
  verb: string,
  regenerated: boolean,
): Difference[] {
  return [
    ...valueDifferences(base, head, verb),
    ...boundDifferences(base, head),
    ...restrictionDifferences(base, head, regenerated),
  ];
}
