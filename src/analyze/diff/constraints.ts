import type { DetailKind } from '../../model/change.ts';
import type { Json, Path } from '../../model/json.ts';
import { keywordsIn, type Form, type Keyword } from '../../model/schema/forms.ts';
import { canonical } from '../../model/text/hash.ts';
import { listed } from '../../model/text/phrases.ts';
import { shown, transition } from './summaries.ts';

/** A difference between two schemas, before it is known whether they describe an input or an output. */
export interface Difference {
  kind: DetailKind;
  /** From the schema's root. Absent: the place of the value that is being compared. */
  path?: Path | undefined;
  base?: Json | undefined;
  head?: Json | undefined;
  /** Some value that the base allowed is now refused. */
  narrows?: boolean;
  /** Some value that the base refused is now allowed. */
  widens?: boolean;
  summary: string;
}

interface Limit {
  keyword: string;
  exclusive?: string;
  types: string[];
  /** 1 for a lower limit and -1 for an upper one, so that a greater product is always tighter. */
  sign: number;
  /** The limit that refuses nothing. zod 4 writes out the safe integers' range. */
  idle: number;
}

const NUMBERS = ['number', 'integer'];
const LIMITS: Limit[] = [
  {
    keyword: 'minimum',
    exclusive: 'exclusiveMinimum',
    types: NUMBERS,
    sign: 1,
    idle: Number.MIN_SAFE_INTEGER,
  },
  {
    keyword: 'maximum',
    exclusive: 'exclusiveMaximum',
    types: NUMBERS,
    sign: -1,
    idle: Number.MAX_SAFE_INTEGER,
  },
  ...Object.entries({ Length: 'string', Items: 'array', Properties: 'object' }).flatMap(([size, type]) => [
    { keyword: `min${size}`, types: [type], sign: 1, idle: 0 },
    { keyword: `max${size}`, types: [type], sign: -1, idle: Number.MAX_SAFE_INTEGER },
  ]),
];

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

export const CONSTRAINTS: ReadonlySet<string> = new Set([
  ...LIMITS.flatMap(({ keyword, exclusive }) => [keyword, exclusive ?? keyword]),
  ...RESTRICTIONS.keys(),
]);

function applies(types: string[] | undefined, { type }: Form): boolean {
  return type !== 'null' && (!types || type === undefined || types.includes(type));
}

interface Bound extends Keyword {
  tightness: number;
  open: boolean;
}

function boundOf(form: Form, { keyword, exclusive, sign, idle }: Limit): Bound | undefined {
  const strict = exclusive ? keywordsIn([form], exclusive) : [];
  // In draft 4, `exclusiveMinimum: true` modifies `minimum`.
  const flagged = strict.some(({ value }) => value === true);
  return [...keywordsIn([form], keyword), ...strict]
    .flatMap((found): Bound[] => {
      if (typeof found.value !== 'number' || sign * found.value <= sign * idle) return [];
      const [tightness, open] = [sign * found.value, flagged || strict.includes(found)];
      if (form.type === 'integer' && open)
        return [{ ...found, tightness: Math.floor(tightness) + 1, open: false }];
      return [{ ...found, tightness, open }];
    })
    .toSorted(tighter)
    .at(-1);
}

function tighter(one: Bound | undefined, other: Bound | undefined): number {
  if (!one || !other) return Number(Boolean(one)) - Number(Boolean(other));
  return one.tightness - other.tightness || Number(one.open) - Number(other.open);
}

function limitDifferences(baseForm: Form, headForm: Form): Difference[] {
  return LIMITS.filter(({ types }) => applies(types, baseForm) && applies(types, headForm)).flatMap(
    (limit) => {
      const [base, head] = [boundOf(baseForm, limit), boundOf(headForm, limit)];
      const order = tighter(head, base);
      if (order === 0) return [];
      const summary = transition(`\`${(head ?? base)?.path.at(-1)}\``, base?.value, head?.value);
      const values = { path: head?.path, base: base?.value, head: head?.value };
      return [{ kind: 'constraint-changed', ...values, narrows: order > 0, widens: order < 0, summary }];
    },
  );
}

function restrictionOf(form: Form, keyword: string): Keyword | undefined {
  return keywordsIn([form], keyword).find(({ value }) => {
    // A schema for the other properties is compared as a member of its own.
    if (keyword.endsWith('Properties') && keyword !== 'patternProperties') return value === false;
    return value !== false && !(keyword === 'propertyNames' && canonical(value) === '{"type":"string"}');
  });
}

function restrictionDifferences(baseForm: Form, headForm: Form, regenerated: boolean): Difference[] {
  return [...RESTRICTIONS].flatMap(([keyword, types]): Difference[] => {
    if (!applies(types, baseForm) || !applies(types, headForm)) return [];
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
    ...limitDifferences(base, head),
    ...restrictionDifferences(base, head, regenerated),
  ];
}
