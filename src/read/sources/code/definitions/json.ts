import { pointer, type Json, type Path } from '../../../../model/json.ts';
import { LIMITS } from '../../../../model/limits.ts';
import { spansIn, type SpanMaker } from '../../../../model/text/lines.ts';
import type { Span, Unresolved } from '../../../../model/tool.ts';
import { CODE_LIMITS, LimitReached } from '../limits.ts';
import { written, type Site, type SourceFile } from '../tree.ts';
import type { Choice, Unknown, Value } from '../values.ts';

const spanMakers = new WeakMap<SourceFile, SpanMaker>();

export function spanOf({ file, start, end }: Site): Span {
  const make = spanMakers.get(file) ?? spansIn(file.path, file.text);
  spanMakers.set(file, make);
  return make(start, end);
}

/** Turns values into JSON, and keeps where each part is written and which parts are unknown. */
export class JsonWriter {
  readonly spans: Record<string, Span> = {};
  readonly gaps: { path: Path; value: Unknown | Choice }[] = [];
  #nodes = 0;

  write(value: Value, path: Path): Json | undefined {
    if (++this.#nodes > CODE_LIMITS.nodes || path.length > LIMITS.nesting) throw new LimitReached();
    switch (value.kind) {
      case 'text':
        this.#place(path, value.pieces.at(-1));
        for (const gap of value.gaps) this.gaps.push({ path, value: gap });
        return value.text;
      case 'scalar':
        this.#place(path, value.at);
        return typeof value.value === 'number' && !Number.isFinite(value.value) ? undefined : value.value;
      case 'list':
        if (value.doubt) this.gaps.push({ path, value: value.doubt });
        return this.#items(value.items, path);
      case 'dict':
        for (const rest of value.rest) this.gaps.push({ path, value: rest });
        return Object.fromEntries(
          [...value.entries].flatMap(([key, entry]) => {
            this.#place([...path, key], value.keys?.get(key));
            // A parameter is there even when nothing is known about it.
            const isParameter = path.at(-1) === 'properties' && entry.kind === 'unknown';
            const json = this.write(entry, [...path, key]);
            return json === undefined ? (isParameter ? [[key, {}]] : []) : [[key, json]];
          }),
        );
      case 'choice':
        this.gaps.push({ path, value });
        return value.options[0].kind === 'unknown' ? undefined : this.write(value.options[0], path);
      case 'unknown':
        this.gaps.push({ path, value });
        return undefined;
      default:
        return value.kind === 'native' && value.json ? this.write(value.json, path) : undefined;
    }
  }

  /** Throws if something is unknown because its file does not parse. */
  unresolved(): Unresolved[] {
    const byPath = new Map<string, { path: Path; sources: Set<string> }>();
    for (const { path, value } of this.gaps) {
      const entry = byPath.get(pointer(path)) ?? { path, sources: new Set<string>() };
      byPath.set(pointer(path), entry);
      entry.sources.add(sourceOf(value));
    }
    return [...byPath.values()].map(({ path, sources }) => ({ path, source: [...sources].join('; ') }));
  }

  #items(items: Value[], path: Path): Json[] | undefined {
    const known = items.filter((item) => item.kind !== 'unknown');
    for (const item of items) if (item.kind === 'unknown') this.gaps.push({ path, value: item });
    if (known.length === 0 && items.length > 0) return undefined;
    return known.map((item, index) => this.write(item, [...path, index]) ?? null);
  }

  #place(path: Path, at: Site | undefined): void {
    if (at) this.spans[pointer(path)] = spanOf(at);
  }
}

function tidy(at: Site): string {
  return written(at)
    .replace(/\s+/g, ' ')
    .replace(/([([{]) /g, '$1')
    .replace(/,? ([)\]}])/g, '$1');
}

/** The expression as written, with the known values that go into it, so that editing one of those shows too. */
export function sourceOf(value: Value, depth: number = 0): string {
  if (value.kind === 'choice') {
    if (depth > 2) return tidy(value.at);
    const options = value.options.map((option) => sourceOf(option, depth + 1));
    return `${options.join(' or ')}, by ${tidy(value.at)}`;
  }
  if (value.kind === 'function' || value.kind === 'class') return value.node.name ?? '';
  if (value.kind !== 'unknown') return JSON.stringify(new JsonWriter().write(value, [])) ?? 'nothing';
  const source = tidy(value.at);
  const inputs = inputsOf(value)
    .map((input) => sourceOf(input, depth + 1))
    .filter((input) => !source.includes(input.slice(1, -1)));
  return inputs.length > 0 ? `${source}, given ${[...new Set(inputs)].join(', ')}` : source;
}

/** Throws if the value is unknown because a file does not parse. */
export function refuseFaults(value: Value): void {
  for (const gap of value.kind === 'text' ? value.gaps : [value]) if (gap.kind === 'unknown') inputsOf(gap);
}

function inputsOf(value: Unknown): Value[] {
  const inputs: Value[] = [];
  const queue = new Set<Value>([value]);
  for (const one of queue) {
    if (one.kind === 'unknown' && one.fault) throw one.fault;
    if (one.kind === 'unknown' && queue.size < 12) {
      for (const input of [one.of, ...(one.args ?? []), ...(one.named?.values() ?? [])])
        if (input) queue.add(input);
    } else if (isPlain(one, 0)) inputs.push(one);
  }
  return inputs;
}

/** Data, as opposed to an object of the program, which holds much that has no bearing on a definition. */
function isPlain(value: Value, depth: number): boolean {
  if (value.kind === 'text' || (value.kind === 'native' && value.json)) return true;
  if (value.kind === 'scalar') return depth > 0 || typeof value.value === 'number';
  if (depth > 5) return false;
  if (value.kind === 'list')
    return value.items.length < 200 && value.items.every((item) => isPlain(item, depth + 1));
  if (value.kind !== 'dict' || value.type || value.entries.size > 200) return false;
  return [...value.entries.values()].every((entry) => isPlain(entry, depth + 1));
}
