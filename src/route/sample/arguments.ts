import { hasUnknownSchema } from '../../model/gaps.ts';
import { isObject, type Json, type JsonObject, type Path } from '../../model/json.ts';
import { canonical } from '../../model/text/hash.ts';
import { clippedInert } from '../../model/text/phrases.ts';
import type { Tool } from '../../model/tool.ts';

type Matches = (pattern: string, text: string) => boolean;

/** What is wrong with a call's arguments, by the tool's schema and then by the case's `args`. */
export async function argumentFault(
  args: Json,
  tool: Tool,
  wanted: JsonObject | undefined,
): Promise<string | undefined> {
  if (!isObject(args)) return `the arguments are not a JSON object: ${shown(args)}`;
  const { valueFaults } = await import('../../model/schema/validate.ts');
  // What we could not read of a schema must not be held against the call.
  const [fault] = hasUnknownSchema(tool) ? [] : valueFaults(tool.inputSchema, args);
  if (fault) return `${named(fault.path)} ${fault.message}`;
  // The validator guards against a pattern that would never finish.
  const matches: Matches = (pattern, text) => valueFaults({ type: 'string', pattern }, text).length === 0;
  return wanted && mismatch(wanted, args, [], matches);
}

function mismatch(wanted: Json, given: Json | undefined, path: Path, matches: Matches): string | undefined {
  if (isObject(wanted) && typeof wanted.$absent === 'boolean') {
    // In strict mode a model can only leave a parameter out by sending null.
    if (wanted.$absent === (given === undefined || given === null)) return undefined;
    return `${named(path)} ${wanted.$absent ? `should be absent, and is ${shown(given)}` : 'is missing'}`;
  }
  if (given === undefined) return `${named(path)} is missing`;
  if (isObject(wanted) && typeof wanted.$pattern === 'string') {
    if (matches(wanted.$pattern, typeof given === 'string' ? given : canonical(given))) return undefined;
    return `${named(path)} is ${shown(given)}, which does not match \`${wanted.$pattern}\``;
  }
  const bothLists = Array.isArray(wanted) && Array.isArray(given) && wanted.length === given.length;
  if (bothLists || (isObject(wanted) && isObject(given))) {
    const values = new Map(Object.entries(given as JsonObject));
    return Object.entries(wanted as JsonObject)
      .map(([key, part]) =>
        mismatch(part, values.get(key), [...path, bothLists ? Number(key) : key], matches),
      )
      .find(Boolean);
  }
  return wanted === given ? undefined : `${named(path)} is ${shown(given)}, not ${shown(wanted)}`;
}

function named(path: Readonly<Path>): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  return path.length === 0 ? 'the call' : `\`${steps.join('').replace(/^\./, '')}\``;
}

function shown(value: Json | undefined): string {
  return `\`${clippedInert(canonical(value), 80)}\``;
}
