import { isObject, pointer, type Json, type JsonObject } from '../../toolset/json.ts';

// References that each name the next one twice would otherwise double the text at every level.
const MOST_EXPANSIONS = 2000;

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
  let expansions = 0;
  const expand = (schema: JsonObject, open: readonly string[]): JsonObject => {
    const { $ref } = schema;
    if (typeof $ref === 'string' && !open.includes($ref) && expansions++ < MOST_EXPANSIONS) {
      const target = (targets ??= targetsIn(root)).get($ref);
      const { $ref: _, ...beside } = schema;
      if (target) return expand({ ...target, ...beside }, [...open, $ref]);
    }
    const copy = (value: Json): Json =>
      Array.isArray(value) ? value.map(copy) : isObject(value) ? expand(value, open) : value;
    return Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, copy(value)]));
  };
  const { $defs: _, definitions: __, ...body } = root;
  return expand(body, ['#']);
}
