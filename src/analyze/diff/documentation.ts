import type { Json } from '../../model/json.ts';
import { descriptionOf, keywordsIn, type Form } from '../../model/schema/forms.ts';
import { canonical } from '../../model/text/hash.ts';
import { CONSTRAINTS } from './constraints.ts';
import type { Difference } from './difference.ts';
import { sameWords, transition } from './summaries.ts';

/** Compared elsewhere, or of no meaning to a caller. */
const STRUCTURE = new Set(
  `type enum const nullable properties required items prefixItems allOf anyOf oneOf description discriminator
   $defs definitions $schema $id $anchor $comment propertyOrdering`.split(/\s+/),
);
/** One word, or up to eight that each start with a capital or a digit: "Order Id". */
const GENERATED_TITLE = /^(\S*|(\p{Lu}|\d)\S*( +(\p{Lu}|\d)\S*){0,7})$/u;

/** Pydantic writes `default: null` for every optional field, and titles everything with its own name. */
function isBoilerplate(keyword: string, value: Json): boolean {
  // A local reference is compared by what it points at. Any other can only be compared by its address.
  if (keyword === '$ref') return typeof value === 'string' && value.startsWith('#');
  if (keyword === 'default') return value === null;
  if (keyword === 'title') return typeof value === 'string' && GENERATED_TITLE.test(value.trim());
  return value === false;
}

function descriptionDifferences(baseForms: Form[], headForms: Form[]): Difference[] {
  const [base, head] = [descriptionOf(baseForms), descriptionOf(headForms)];
  const sorted = (forms: Form[]): string =>
    [
      ...new Set(
        keywordsIn(forms, 'description').map(({ value }) => (typeof value === 'string' ? value.trim() : '')),
      ),
    ]
      .toSorted()
      .join(' ');
  if (sameWords(base, head) || sameWords(sorted(baseForms), sorted(headForms))) return [];
  const path = keywordsIn(headForms, 'description')[0]?.path;
  const summary = `description ${base === '' ? 'added' : head === '' ? 'removed' : 'changed'}`;
  return [{ kind: 'parameter-description-changed', path, base, head, summary }];
}

/** Differences in what a schema says of a value, as opposed to which values it allows. */
export function documentationDifferences(baseForms: Form[], headForms: Form[]): Difference[] {
  const keywords = [...baseForms, ...headForms]
    .flatMap(({ parts }) => parts)
    .flatMap(({ schema }) => Object.keys(schema));
  const others = [...new Set(keywords)]
    .filter((keyword) => !STRUCTURE.has(keyword) && !CONSTRAINTS.has(keyword))
    .toSorted()
    .flatMap((keyword): Difference[] => {
      const [base, head] = [baseForms, headForms].map((forms) =>
        keywordsIn(forms, keyword).find(({ value }) => !isBoilerplate(keyword, value)),
      );
      if (canonical(base?.value) === canonical(head?.value)) return [];
      const kind = keyword === 'default' ? 'default-changed' : 'other-changed';
      const summary = transition(
        keyword === 'default' ? keyword : `\`${keyword}\``,
        base?.value,
        head?.value,
      );
      return [{ kind, path: head?.path, base: base?.value, head: head?.value, summary }];
    });
  return [...descriptionDifferences(baseForms, headForms), ...others];
}
