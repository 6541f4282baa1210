import { isObject, pointer, type JsonObject } from '../json.ts';
import { cached } from '../memo.ts';
import { partOf, referenced, writtenParts, type Part } from './parts.ts';

// Unions multiply, and a few lines of references can stand for a tree of any size. So the work on a schema has
// a budget that grows with its written size, and is many times what real schemas take.
const STEPS_PER_PART = 300;
/** So that a small schema has room too. */
const EXTRA_PARTS = 10;
const MOST_OPTIONS = 2_000;
const DEEPEST = 200;

/** The work on one schema so far. */
interface Expansion {
  stepsLeft: number;
  /** Something was left unexpanded. */
  exceeded: boolean;
  results: Map<string, Part[][]>;
}

const expansions = new WeakMap<JsonObject, Expansion>();

/** Whether all that has been asked of this schema was expanded in full. */
export function fullyExpanded(root: JsonObject): boolean {
  return !expansions.get(root)?.exceeded;
}

export function stepBudgetOf(root: JsonObject): number {
  return STEPS_PER_PART * (writtenParts(root).length + EXTRA_PARTS);
}

/** Every way to take one option from each factor, as far as the budget goes. */
function product(factors: Part[][][], expansion: Expansion): Part[][] {
  return factors.reduce<Part[][]>(
    (sofar, options) => {
      const combined: Part[][] = [];
      for (const parts of sofar) {
        for (const option of options) {
          if (combined.length > 0 && (expansion.stepsLeft < 0 || combined.length >= MOST_OPTIONS)) {
            expansion.exceeded = true;
            return combined;
          }
          expansion.stepsLeft -= parts.length + option.length;
          combined.push([...parts, ...option]);
        }
      }
      return combined;
    },
    [[]],
  );
}

function branchesOf({ schema, path }: Part, keyword: string): Part[] {
  const branches = schema[keyword];
  return Array.isArray(branches)
    ? branches.map((branch, index) => partOf(branch, [...path, keyword, index]))
    : [];
}

function isPlain({ schema }: Part): boolean {
  return !(schema.$ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.not);
}

/** `open` holds the schemas on the way here, at which a recursive reference stops. */
function expand(root: JsonObject, part: Part, expansion: Expansion, open: Set<JsonObject>): Part[][] {
  const { schema } = part;
  if (isObject(schema.not) && Object.keys(schema.not).length === 0) return [];
  if (open.has(schema) || isPlain(part)) return [[part]];
  if (expansion.stepsLeft < 0 || open.size > DEEPEST) {
    expansion.exceeded = true;
    return [[part]];
  }
  const inner = (child: Part): Part[][] => expand(root, child, expansion, open);
  open.add(schema);
  const target = typeof schema.$ref === 'string' ? referenced(root, schema.$ref) : undefined;
  const all = [...(target ? [target] : []), ...branchesOf(part, 'allOf')].map(inner);
  const unions = [branchesOf(part, 'anyOf'), branchesOf(part, 'oneOf')]
    .filter((branches) => branches.length > 0)
    .map((branches) => branches.flatMap(inner));
  open.delete(schema);
  return product([[[part]], ...all, ...unions], expansion);
}

/** Spells out references and unions: a value satisfies all of `start` when it satisfies all of one of these lists. */
export function conjunctions(root: JsonObject, start: readonly Part[]): Part[][] {
  if (start.every(isPlain)) return [[...start]];
  const expansion = cached(expansions, root, () => ({
    stepsLeft: stepBudgetOf(root),
    exceeded: false,
    results: new Map(),
  }));
  const key = start.map(({ path }) => `#${pointer(path)}`).join('\n');
  return cached(expansion.results, key, () =>
    product(
      start.map((part) => expand(root, part, expansion, new Set())),
      expansion,
    ),
  );
}
