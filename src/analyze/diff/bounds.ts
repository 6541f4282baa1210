import { keywordsIn, type Form, type Keyword } from '../../model/schema/forms.ts';
import type { Difference } from './difference.ts';
import { shown, transition } from './summaries.ts';

interface Limit {
  keyword: string;
  exclusive?: string;
  types: string[];
  /** 1 for a lower limit and -1 for an upper one, so that a greater product is always tighter. */
  sign: number;
  /** The limit that refuses nothing. zod 4 writes out the safe integers' range. */
  unlimited: number;
}

export const NUMBERS = ['number', 'integer'];
const LIMITS: Limit[] = [
  {
    keyword: 'minimum',
    exclusive: 'exclusiveMinimum',
    types: NUMBERS,
    sign: 1,
    unlimited: Number.MIN_SAFE_INTEGER,
  },
  {
    keyword: 'maximum',
    exclusive: 'exclusiveMaximum',
    types: NUMBERS,
    sign: -1,
    unlimited: Number.MAX_SAFE_INTEGER,
  },
  ...Object.entries({ Length: 'string', Items: 'array', Properties: 'object' }).flatMap(([size, type]) => [
    { keyword: `min${size}`, types: [type], sign: 1, unlimited: 0 },
    { keyword: `max${size}`, types: [type], sign: -1, unlimited: Number.MAX_SAFE_INTEGER },
  ]),
];

const NEVER_EMPTY = new Set('uri url email uuid hostname ipv4 ipv6 date date-time time duration'.split(' '));

export const BOUND_KEYWORDS = LIMITS.flatMap(({ keyword, exclusive }) => [keyword, exclusive ?? keyword]);

/** Whether a keyword for `types`, or for any type, restricts this form. */
export function appliesTo(types: string[] | undefined, { type }: Form): boolean {
  return type !== 'null' && (!types || type === undefined || types.includes(type));
}

interface Bound extends Keyword {
  /** The value times the limit's `sign`. */
  tightness: number;
  /** The value itself is refused. */
  open: boolean;
}

function boundOf(form: Form, { keyword, exclusive, sign, unlimited }: Limit): Bound | undefined {
  const strict = exclusive ? keywordsIn([form], exclusive) : [];
  // In draft 4, `exclusiveMinimum: true` modifies `minimum`.
  const flagged = strict.some(({ value }) => value === true);
  return [...keywordsIn([form], keyword), ...strict]
    .flatMap((found): Bound[] => {
      if (typeof found.value !== 'number' || sign * found.value <= sign * unlimited) return [];
      const [tightness, open] = [sign * found.value, flagged || strict.includes(found)];
      if (form.type === 'integer' && open)
        return [{ ...found, tightness: Math.floor(tightness) + 1, open: false }];
      return [{ ...found, tightness, open }];
    })
    .toSorted(compareTightness)
    .at(-1);
}

/** Positive when `one` refuses more values than `other`. */
function compareTightness(one: Bound | undefined, other: Bound | undefined): number {
  if (!one || !other) return Number(Boolean(one)) - Number(Boolean(other));
  return one.tightness - other.tightness || Number(one.open) - Number(other.open);
}

/** A parameter that held a URL or an address, or one of some words, never took an empty string. */
function refusesEmptyText(form: Form): boolean {
  if (form.values) return !form.values.includes('');
  return keywordsIn([form], 'format').some(
    ({ value }) => typeof value === 'string' && NEVER_EMPTY.has(value),
  );
}

export function boundDifferences(baseForm: Form, headForm: Form): Difference[] {
  return LIMITS.filter(({ types }) => appliesTo(types, baseForm) && appliesTo(types, headForm)).flatMap(
    (limit) => {
      const [base, head] = [boundOf(baseForm, limit), boundOf(headForm, limit)];
      const order = compareTightness(head, base);
      if (order === 0) return [];
      const [was, is] = [base, head].map((bound) => bound?.path.at(-1));
      const summary =
        base && head && was !== is
          ? `\`${was}: ${shown(base.value)}\` is now \`${is}: ${shown(head.value)}\``
          : transition(`\`${is ?? was}\``, base?.value, head?.value);
      const values = { path: head?.path, base: base?.value, head: head?.value };
      const harmless = limit.keyword === 'minLength' && head?.value === 1 && refusesEmptyText(baseForm);
      return [
        { kind: 'constraint-changed', ...values, narrows: order > 0, widens: order < 0, harmless, summary },
      ];
    },
  );
}
