import type { Detail } from '../../model/change.ts';
import { groupBy } from '../../model/collections.ts';
import { mayBe } from '../../model/gaps.ts';
import { isObject, pointer, type Json, type JsonObject, type Path } from '../../model/json.ts';
import { valueAt } from '../../model/schema/parts.ts';
import { parametersOf } from '../../model/schema/walk.ts';
import { canonical } from '../../model/text/hash.ts';
import { listed } from '../../model/text/phrases.ts';
import type { Basis, Tool } from '../../model/tool.ts';
import { sameWords } from './summaries.ts';

/** The source text of each unknown part, by its JSON Pointer. */
function sourcesOf(tool: Tool): Map<string, string> {
  const byPlace = groupBy(tool.unresolved, ({ path }) => pointer(path));
  return new Map(
    Array.from(byPlace, ([place, parts]) => [place, parts.map(({ source }) => source).join('\n')]),
  );
}

function basisAt({ unresolved }: Tool, place: string): Basis | undefined {
  return unresolved.find(({ path }) => pointer(path) === place)?.basis;
}

/** Says so if a part that is written alike on both sides rests on something that differs. */
function editBehind(part: string, base: Basis | undefined, head: Basis | undefined): string | undefined {
  if (!base || !head || base.digest === head.digest) return undefined;
  const files = Object.keys({ ...head.files, ...base.files }).filter(
    (file) => base.files[file] !== head.files[file],
  );
  const what =
    files.length > 0 ? `what it rests on in ${listed(files, 'and', 3)}` : 'a value that it rests on';
  return `${part} may have changed: ${what} was edited`;
}

function asJson(tool: Tool): JsonObject {
  return tool as unknown as JsonObject;
}

function withValue(holder: Json | undefined, [key, ...rest]: Path, value: Json): Json {
  if (key === undefined) return value;
  const inner = withValue(valueAt(holder, [key]), rest, value);
  if (Array.isArray(holder)) return holder.toSpliced(Number(key), 1, inner);
  return { ...(isObject(holder) && holder), [key]: inner };
}

/** A partly known value, with its gaps filled from the other side's. */
function completed(known: Json | undefined, other: Json): Json {
  if (!isObject(known) || !isObject(other)) return other;
  const filled = Object.entries(other).map(([key, value]): [string, Json] => {
    const own = valueAt(known, [key]);
    if (own === undefined) return [key, value];
    if (key === 'required' && Array.isArray(own) && Array.isArray(value)) return [key, [...own, ...value]];
    return [key, key === 'properties' ? completed(own, value) : own];
  });
  return { ...known, ...Object.fromEntries(filled) };
}

/** Copies from `other` whether an unknown property is required, which its parent's `required` holds. */
function withRequired(tool: JsonObject, other: JsonObject, path: Path): JsonObject {
  const at = path.slice(-2).indexOf('properties');
  if (at < 0) return tool;
  const object = path.slice(0, path.length - 2 + at);
  const [own, theirs] = [tool, other].map((side) => {
    const required = valueAt(side, [...object, 'required']);
    return Array.isArray(required) ? required : [];
  });
  const unknown = (key: Json): boolean =>
    at === 0 ? key === path.at(-1) : typeof key === 'string' && valueAt(tool, [...path, key]) === undefined;
  const required = [...(own ?? []).filter((key) => !unknown(key)), ...(theirs ?? []).filter(unknown)];
  return withValue(tool, [...object, 'required'], required) as JsonObject;
}

/** The tool, agreeing with `other` wherever its own value is unknown. */
function filledIn(tool: Tool, other: Tool, paths: readonly Path[]): Tool {
  let filled = asJson(tool);
  for (const path of paths) {
    const theirs = valueAt(asJson(other), path);
    if (theirs === undefined || path[0] === 'name') continue;
    const own = valueAt(filled, path);
    // The known words of a text may show that it differs, whatever its gaps hold.
    if (typeof own === 'string' && typeof theirs === 'string' && !mayBe(own, theirs)) continue;
    const value = completed(own, theirs);
    filled = withValue(withRequired(filled, asJson(other), path), path, value) as JsonObject;
  }
  return filled as unknown as Tool;
}

function parameterAt(tool: Tool, path: Path): string | undefined {
  const place = `${pointer(path)}/`;
  return parametersOf(tool.inputSchema).findLast((parameter) =>
    place.startsWith(`${pointer(['inputSchema', ...parameter.path])}/`),
  )?.name;
}

/**
 * Compares the parts that only running code could tell by their source text. The tools that it returns do not
 * differ in those parts, so that what could not be read is never reported as removed or added.
 */
export function compareUnresolved(base: Tool, head: Tool): { base: Tool; head: Tool; details: Detail[] } {
  const [before, after] = [sourcesOf(base), sourcesOf(head)];
  const paths = new Map([...base.unresolved, ...head.unresolved].map(({ path }) => [pointer(path), path]));
  const changed = [...paths].filter(([key]) => !sameWords(before.get(key) ?? '', after.get(key) ?? ''));
  const textOf = (tool: Tool, sources: Map<string, string>, path: Path): string => {
    const value = valueAt(asJson(tool), path) ?? '';
    return sources.get(pointer(path)) ?? (typeof value === 'string' ? value : canonical(value));
  };
  // The unknown part of a parameter that came or went is covered by that parameter's own detail.
  const inBoth = (path: Path): boolean =>
    [base, head].every(
      (tool) => valueAt(asJson(tool), path.slice(0, path.lastIndexOf('properties') + 2)) !== undefined,
    ) ||
    path.lastIndexOf('properties') < 0 ||
    path.at(-1) === 'properties';
  const summaryOf = (key: string, path: Path): string | undefined => {
    const part = `\`${path.at(-1) ?? head.name}\``;
    if (!before.has(key)) return `${part} can no longer be worked out, and may have changed`;
    if (!changed.some(([other]) => other === key))
      return editBehind(part, basisAt(base, key), basisAt(head, key));
    return `the code that computes ${part} changed`;
  };
  const details = [...paths].flatMap(([key, path]): Detail[] => {
    const summary = inBoth(path) ? summaryOf(key, path) : undefined;
    if (summary === undefined) return [];
    const parameter = parameterAt(head, path);
    return [
      {
        kind: 'unresolved-changed',
        path,
        ...(parameter !== undefined && { parameter }),
        base: textOf(base, before, path),
        head: textOf(head, after, path),
        breaking: false,
        summary,
      },
    ];
  });
  const unknownIn = (sources: Map<string, string>): Path[] =>
    changed.filter(([key, path]) => sources.has(key) && inBoth(path)).map(([, path]) => path);
  const filledHead = filledIn(head, base, unknownIn(after));
  return { base: filledIn(base, filledHead, unknownIn(before)), head: filledHead, details };
}
