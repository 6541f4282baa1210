import type { JsonObject } from '../../model/json.ts';
import {
  formsOf,
  includesType,
  membersOf,
  propertiesOf,
  requiredOf,
  type Form,
} from '../../model/schema/forms.ts';
import { canonical } from '../../model/text/hash.ts';
import { listed } from '../../model/text/phrases.ts';
import { jaccard } from '../../model/text/words.ts';
import { CONSTRAINTS } from './constraints.ts';
import { shown } from './summaries.ts';

/** A form, with what tells it from the other branches of its union. */
export interface Branch {
  form: Form;
  /** Equal for branches that allow the same values, however they are written. */
  outline: string;
  /** Its keys, required keys and keywords. How many two branches share breaks ties. */
  traits: Set<string>;
  keys: Set<string>;
  /** The values of the properties that allow only a few, such as `kind: "circle"`. */
  tags: Map<string, string[]>;
}

const OUTLINE_DEPTH = 3;
const OUTLINE_FORMS = 300;
/** What each sign adds to the fit of two branches, the strongest first. */
const FIT = { sameOutline: 100, includesType: 4, noEnum: 2, sameType: 1, compatible: 1 };

function outlineOf(root: JsonObject, start: Form): string {
  let left = OUTLINE_FORMS;
  const outline = (form: Form, depth: number): string => {
    left -= form.parts.length;
    const inside = depth < OUTLINE_DEPTH && left > 0 ? [...propertiesOf(form), ...membersOf(form)] : [];
    const children = inside.map(([name, parts]) =>
      [
        name,
        left > 0 &&
          formsOf(root, parts)
            .map((child) => outline(child, depth + 1))
            .toSorted(),
      ].join(),
    );
    const limits = form.parts
      .flatMap(({ schema }) => Object.entries(schema))
      .filter(([keyword]) => CONSTRAINTS.has(keyword));
    const facets = [
      form.values?.map(canonical) ?? [],
      limits.map(canonical),
      [...requiredOf(form)],
      children,
    ];
    return `${form.type}(${facets.map((facet) => facet.toSorted().join()).join(';')})`;
  };
  return outline(start, 0);
}

/** `otherForms` are the other side's forms. Without a union on either side there is nothing to tell apart. */
export function branchesOf(root: JsonObject, forms: Form[], otherForms: Form[]): Branch[] {
  const noUnion = [forms, otherForms].every((side) => side.filter(({ type }) => type !== 'null').length < 2);
  return forms.map((form) => {
    if (noUnion) return { form, outline: '', traits: new Set(), keys: new Set(), tags: new Map() };
    const properties = form.type === 'object' ? [...propertiesOf(form)] : [];
    const tags = properties.flatMap(([key, parts]): [string, string[]][] => {
      const values = formsOf(root, parts)[0]?.values;
      return values ? [[key, values.map(shown)]] : [];
    });
    const keys = new Set(properties.map(([key]) => key));
    const own = Object.entries(form.parts.at(-1)?.schema ?? {}).map(canonical);
    const traits = new Set([...keys, ...[...requiredOf(form)].map((key) => `!${key}`), ...own]);
    return { form, outline: outlineOf(root, form), traits, keys, tags: new Map(tags) };
  });
}

/** How well `other` would take the values of `one`. Zero: it is another branch altogether. */
function fit(one: Branch, other: Branch, severalObjects: boolean): number {
  const [type, otherType] = [one.form.type, other.form.type];
  if (!includesType(type, otherType) && !includesType(otherType, type)) return 0;
  if (one.outline !== '' && one.outline === other.outline)
    return FIT.sameOutline + jaccard(one.traits, other.traits);
  if (severalObjects) {
    const tagsDiffer = [...one.tags].some(([key, values]) =>
      other.tags.get(key)?.every((tag) => !values.includes(tag)),
    );
    const noSharedKey = one.keys.size > 0 && other.keys.size > 0 && jaccard(one.keys, other.keys) === 0;
    if (tagsDiffer || noSharedKey) return 0;
  }
  // A branch without an enum takes whatever one with an enum took.
  const open = other.form.values === undefined && one.form.type !== 'object' ? 1 : 0;
  return (
    FIT.compatible +
    Number(includesType(otherType, type)) * FIT.includesType +
    Number(type === otherType) * FIT.sameType +
    open * FIT.noEnum +
    jaccard(one.traits, other.traits)
  );
}

/** For each branch that values are sent in, the branch of the other schema that would receive them. */
export function pairBranches(sent: Branch[], received: Branch[]): Map<Branch, Branch> {
  const objects = (branches: Branch[]): number =>
    branches.filter(({ form }) => form.type === 'object').length;
  const severalObjects = objects(sent) > 1 || objects(received) > 1;
  const pairs = new Map<Branch, Branch>();
  for (const branch of sent) {
    let best = 0;
    for (const candidate of received) {
      const score = fit(branch, candidate, severalObjects);
      if (score > best) pairs.set(branch, candidate);
      best = Math.max(best, score);
    }
  }
  return pairs;
}

/** "the form with `kind: circle`". */
export function branchLabel({ form, tags, keys }: Branch): string {
  const tag = [...tags].find(([, values]) => values.length === 1);
  if (tag) return `the form with \`${tag[0]}: ${tag[1][0]}\``;
  if (form.values) return listed(form.values.map(shown));
  const names = form.type === 'object' && requiredOf(form).size > 0 ? requiredOf(form) : keys;
  return names.size > 0
    ? `the form with ${listed([...names], 'and', 3)}`
    : `another form of \`${form.type ?? 'any'}\``;
}
