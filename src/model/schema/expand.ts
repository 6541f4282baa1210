import { isObject, pointer, type JsonObject } from '../json.ts';
import { partOf, referenced, writtenParts, type Part } from './parts.ts';

// Unions multiply, and a few lines of references can stand for a tree of any size. So the work on a schema is
// rationed by its written size, at many times what honest ones take.
const STEPS_A_PART = 300;
const MOST_OPTIONS = 2_000;
const DEEPEST = 200;

interface Ration {
  left: number;
  /** Something was left unexpanded. */
  exceeded: boolean;
  known: Map<string, Part[][]>;
}

const rations = new WeakMap<JsonObject, Ration>();

/** Whether all that has been asked of this schema was expanded in full. */
export function fullyExpanded(root: JsonObject): boolean {
  return !rations.get(root)?.exceeded;
}

export function allowanceOf(root: JsonObject): number {
  return STEPS_A_PART * (writtenParts(root).length + 10);
}

function product(factors: Part[][][], ration: Ration): Part[][] {
  return factors.reduce<Part[][]>(
    (sofar, options) => {
      const combined: Part[][] = [];
      for (const parts of sofar) {
        for (const option of options) {
          if (combined.length > 0 && (ration.left < 0 || combined.length >= MOST_OPTIONS)) {
            ration.exceeded = true;
            return combined;
          }
          ration.left -= parts.length + option.length;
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

function expand(root: JsonObject, part: Part, ration: Ration, open: Set<JsonObject>): Part[][] {
  const { schema } = part;
  if (isObject(schema.not) && Object.keys(schema.not).length === 0) return [];
  if (open.has(schema) || isPlain(part)) return [[part]];
  if (ration.left < 0 || open.size > DEEPEST) {
    ration.exceeded = true;
    return [[part]];
  }
  const inner = (child: Part): Part[][] => expand(root, child, ration, open);
  open.add(schema);
  const target = typeof schema.$ref === 'string' ? referenced(root, schema.$ref) : undefined;
  const all = [...(target ? [target] : []), ...branchesOf(part, 'allOf')].map(inner);
  const unions = [branchesOf(part, 'anyOf'), branchesOf(part, 'oneOf')]
    .filter((branches) => branches.length > 0)
    .map((branches) => branches.flatMap(inner));
  open.delete(schema);
  return product([[[part]], ...all, ...unions], ration);
}

/** Spells out references and unions: a value satisfies all of `start` when it satisfies all of one of these lists. */
export function conjunctions(root: JsonObject, start: readonly Part[]): Part[][] {
  if (start.every(isPlain)) return [[...start]];
  const ration = rations.get(root) ?? { left: allowanceOf(root), exceeded: false, known: new Map() };
  rations.set(root, ration);
  const key = start.map(({ path }) => `#${pointer(path)}`).join('\n');
  const lists =
    ration.known.get(key) ??
    product(
      start.map((part) => expand(root, part, ration, new Set())),
      ration,
    );
  ration.known.set(key, lists);
  return lists;
}
