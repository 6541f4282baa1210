import { isObject, pointer, type Json, type JsonObject } from '../../../model/json.ts';
import { LIMITS } from '../../../model/limits.ts';

// References that each name the next one twice would otherwise double the text at every level.
const MOST_CHARACTERS = 500_000;

function targetsIn(root: JsonObject): Map<string, JsonObject> {
  const targets = new Map<string, JsonObject>();
  const visit = (value: Json, at: string): void => {
    if (isObject(value)) targets.set(at, value);
    if (typeof value !== 'object' || value === null) return;
    for (const [key, child] of Object.entries(value)) visit(child, at + pointer([key]));
  };
  visit(root, '#');
  return targets;
}

/** The schema with each local `$ref` written out, as providers do. One that leads into itself is left open. */
export function inlined(root: JsonObject): JsonObject {
  let targets: Map<string, JsonObject> | undefined;
  let characters = 0;
  const expand = (schema: JsonObject, open: readonly string[], depth: number): JsonObject => {
    const { $ref, ...beside } = schema;
    if (typeof $ref === 'string' && !open.includes($ref) && depth < LIMITS.nesting) {
      const target = characters < MOST_CHARACTERS && (targets ??= targetsIn(root)).get($ref);
      if (target) {
        characters += JSON.stringify(target).length;
        return expand({ ...target, ...beside }, [...open, $ref], depth + 1);
      }
    }
    const copy = (value: Json): Json =>
      Array.isArray(value) ? value.map(copy) : isObject(value) ? expand(value, open, depth + 1) : value;
    return Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, copy(value)]));
  };
  const { $defs: _, definitions: __, ...body } = root;
  return expand(body, ['#'], 0);
}
