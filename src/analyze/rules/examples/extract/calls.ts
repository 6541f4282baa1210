import { isObject, type Json, type JsonObject } from '../../../../model/json.ts';
import { parametersOf } from '../../../../model/schema/walk.ts';
import { surroundings, type TextRange } from '../../../../model/text/sentences.ts';
import type { Tool } from '../../../../model/tool.ts';
import { mentions } from '../../../overlap/references.ts';
import type { Text } from '../../prose/passages.ts';
import type { Example } from '../types.ts';
import { capped, standingOf } from './intent.ts';
import { entriesAt, literalAt, matchAt, valueIn, type Literal } from './literals.ts';

interface Scan {
  text: Text;
  prose: string;
  tools: ReadonlyMap<string, Tool>;
}

/** Arguments as some prose writes them. */
interface Call extends TextRange {
  target: Tool | undefined;
  args: [string, Json, TextRange][];
  /** It is meant as all of a call's arguments. */
  complete: boolean;
  /** Whether a key is surely meant as a parameter of the target. */
  certain: (key: string) => boolean;
}

const OPENING = /(?<![\w.$/?&-])([A-Za-z_][\w.-]{0,127})(?:(\()| ?=(?![=~>]) ?|: (?=["']))|\{|"|(?<!\w)'/g;
const NEXT_ARGUMENT = /`?,? +(?:and +)?`?([A-Za-z_]\w{0,63}) ?=(?![=~>]) ?/y;
const INTRODUCTION =
  /\b(?:(returns?|returned|responses?|results?|outputs?|errors?|yields?)|examples?|usage|call|arguments|args|input|e\.g)\b(?! ?["':=]\S)/gi;

function ownKeys(tool: Tool | undefined): Map<string, boolean> {
  const own = tool ? parametersOf(tool.inputSchema).filter(({ depth }) => depth === 0) : [];
  return new Map(own.map(({ name, required }) => [name, required]));
}

/** `{"query": "x"}`, or `{"name": "search", "arguments": {...}}`. */
function objectCall(
  { text, prose, tools }: Scan,
  object: JsonObject,
  stretch: TextRange,
  named?: Tool,
): Call {
  const [name, inner] = [object.name ?? object.tool, object.arguments ?? object.args ?? object.input];
  const wrapped = typeof name === 'string' && isObject(inner) && !ownKeys(text.tool).has('name');
  const target = wrapped ? tools.get(name) : (named ?? subjectOf({ text, prose, tools }, stretch));
  const entries = Object.entries(wrapped ? inner : object);
  const keys = ownKeys(target);
  const known = entries.filter(([key]) => keys.has(key)).length;
  const lead = prose.slice(Math.max(0, stretch.start - 120), stretch.start);
  const heading =
    lead
      .trimEnd()
      .split(/\n\n|\. (?=[A-Z])/)
      .at(-1) ?? '';
  const cues = [...heading.matchAll(INTRODUCTION)];
  const offered = cues.length > 0 && !cues.some((cue) => cue[1]) && target === text.tool;
  const whole = [...keys].every(([key, required]) => !required || entries.some(([own]) => own === key));
  const stated = wrapped || named !== undefined;
  return {
    ...stretch,
    target: cues.at(-1)?.[1] && !stated ? undefined : target,
    args: entries.map(([key, value]) => [key, value, stretch]),
    complete: true,
    certain: (key) =>
      stated ||
      (offered && known * 2 >= entries.length && (keys.has(key) ? whole || known === entries.length : whole)),
  };
}

/** `search(query="x")`. */
function namedCall(scan: Scan, target: Tool, start: number, at: number): Call | undefined {
  const found = entriesAt(scan.prose, at, ')');
  if (!found) return undefined;
  const stretch = { start, end: found.end };
  const [key, first] = found.entries[0] ?? [];
  if (key === undefined && isObject(first?.value) && found.entries.length === 1) {
    return objectCall(scan, first.value, stretch, target);
  }
  const args = found.entries.flatMap(([own, literal]): Call['args'] =>
    own === undefined ? [] : [[own, valueIn(literal), literal]],
  );
  const complete = args.length > 0 && args.length === found.entries.length;
  // A call that leaves arguments out may be shorthand.
  return { ...stretch, target, args, complete, certain: (own) => own !== '' };
}

/** The tool that a sentence is about by the time it reaches `stretch`. */
function subjectOf({ text, prose, tools }: Scan, stretch: TextRange): Tool | undefined {
  const { lead, tail } = surroundings(prose, stretch);
  const following = /^`? (?:to|on|in|with|of) /.test(tail)
    ? mentions(tail.slice(0, 80), tools)[0]
    : undefined;
  const named = following ?? mentions(lead, tools).at(-1);
  return named && named.name !== text.tool?.name ? tools.get(named.name) : text.tool;
}

/** `status="open", limit=5`. */
function assignments(scan: Scan, first: RegExpExecArray): Call | undefined {
  const { prose, text } = scan;
  const written: [string, Literal][] = [];
  for (let found: RegExpExecArray | null = first; found;) {
    const literal = literalAt(prose, found.index + found[0].length);
    if (!literal) break;
    written.push([found[1] ?? '', literal]);
    found = matchAt(NEXT_ARGUMENT, prose, literal.end);
  }
  const end = written.at(-1)?.[1].end;
  if (end === undefined) return undefined;
  const stretch = { start: first.index, end };
  const target = subjectOf(scan, stretch);
  const keys = ownKeys(target);
  const own = target === text.tool && !first[0].includes(':');
  const exact = new Map(
    written.map(([key, { value, delimited }]) => [key, delimited || typeof value !== 'string']),
  );
  const offered =
    /\b(?:examples?|e\.g|usage)\b/i.test(surroundings(prose, stretch).lead) && text.parameter === undefined;
  const anchored = offered && written.some(([key]) => keys.has(key));
  return {
    ...stretch,
    target,
    args: written.map(([key, literal]) => [key, literal.value, literal]),
    complete: false,
    certain: (key) => own && exact.get(key) === true && (keys.has(key) || anchored),
  };
}

function examplesOf({ text, prose }: Scan, call: Call): Example[] {
  const { target, args } = call;
  if (!target) return [];
  const standing = standingOf(prose, call);
  const example = (parameter: string, value: Json, { start, end }: TextRange): Example => ({
    target,
    parameter,
    value,
    source: 'prose',
    standing: capped(standing, call.certain(parameter)),
    at: text.at(start),
    written: { text, start, end },
  });
  const whole = Object.fromEntries(args.map(([key, value]) => [key, value]));
  return [
    ...(call.complete && args.length > 0 ? [example('', whole, call)] : []),
    ...args.filter(([key]) => key !== '...').map(([key, value, stretch]) => example(key, value, stretch)),
  ];
}

/** The calls and arguments in a text, outside the `taken` stretches, which are values already. */
export function callExamples(text: Text, prose: string, tools: Scan['tools'], taken: TextRange[]): Example[] {
  const scan = { text, prose, tools };
  const examples: Example[] = [];
  for (let at = 0, found; (found = matchAt(OPENING, prose, at));) {
    const { 0: opening, 1: word, 2: parenthesis, index } = found;
    at = index + opening.length;
    if (taken.some(({ start, end }) => start <= index && index < end)) continue;
    let call: Call | undefined;
    if (word === undefined) {
      const literal = literalAt(prose, index);
      const calls = typeof literal?.value === 'string' && /^[\w.-]+\(/.test(literal.value);
      if (literal && !calls) at = literal.end;
      if (literal && isObject(literal.value) && text.parameter === undefined)
        call = objectCall(scan, literal.value, literal);
    } else if (parenthesis) {
      const target = word === text.tool?.name ? text.tool : tools.get(word);
      call = target && namedCall(scan, target, index, at);
      // The arguments of some other function are not this tool's.
      if (!target) at = entriesAt(prose, at, ')')?.end ?? at;
    } else if (!opening.includes(':') || ownKeys(text.tool).has(word)) call = assignments(scan, found);
    if (call) examples.push(...examplesOf(scan, call));
    at = Math.max(at, call?.end ?? 0);
  }
  return examples;
}
