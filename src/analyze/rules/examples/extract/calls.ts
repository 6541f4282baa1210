import { isObject, type Json, type JsonObject } from '../../../../model/json.ts';
import { parametersOf, type Parameter } from '../../../../model/schema/walk.ts';
import { eitherOf } from '../../../../model/text/patterns.ts';
import { surroundings, type TextRange } from '../../../../model/text/sentences.ts';
import type { Tool } from '../../../../model/tool.ts';
import { mentions } from '../../../overlap/references.ts';
import type { Passage } from '../../prose/passages.ts';
import type { Example } from '../types.ts';
import { unclearUnless, intentOf } from './intent.ts';
import { entriesAt, literalAt, matchAt, valueIn, type Literal } from './literals.ts';

interface ScannedPassage {
  passage: Passage;
  /** The passage's text, cut to a length that is safe to scan. */
  prose: string;
  tools: ReadonlyMap<string, Tool>;
  /** The parameter whose description it is. */
  described?: Parameter;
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

/** Where a call or an argument may start. Group 1 is a word, and group 2 the `(` after it. */
const OPENING = eitherOf(
  'g',
  // `search(`, `limit=` or `status: "`
  /(?<![\w.$/?&-])([A-Za-z_][\w.-]{0,127})(?:(\()| ?=(?![=~>]) ?|: (?=["']))/,
  // An object, or a string that is to be skipped
  /\{|"|(?<!\w)'/,
);
/** From one value to the next: ", limit=" or " and `limit=". */
const NEXT_ARGUMENT = /`?,? +(?:and +)?`?([A-Za-z_]\w{0,63}) ?=(?![=~>]) ?/y;
/** A word that introduces a JSON object. Group 1 is set when the object is a result, and no call. */
const INTRODUCTION =
  /\b(?:(returns?|returned|responses?|results?|outputs?|errors?|yields?)|examples?|usage|call|arguments|args|input|e\.g)\b(?! ?["':=]\S)/gi;
/** How far before an object its introduction may start. */
const HEADING_LENGTH = 120;
/** How far after its arguments a tool may be named, as in "pass `id=1` to `get_order`". */
const TRAILER_LENGTH = 80;

/** The tool's top-level parameters, and whether each is required. */
function topLevelKeys(tool: Tool | undefined): Map<string, boolean> {
  const own = tool ? parametersOf(tool.inputSchema).filter(({ depth }) => depth === 0) : [];
  return new Map(own.map(({ name, required }) => [name, required]));
}

/** `{"query": "x"}`, or `{"name": "search", "arguments": {...}}`. */
function objectCall(
  { passage, prose, tools }: ScannedPassage,
  object: JsonObject,
  range: TextRange,
  named?: Tool,
): Call {
  const [name, inner] = [object.name ?? object.tool, object.arguments ?? object.args ?? object.input];
  const wrapped = typeof name === 'string' && isObject(inner) && !topLevelKeys(passage.tool).has('name');
  const target = wrapped ? tools.get(name) : (named ?? subjectOf({ passage, prose, tools }, range));
  const entries = Object.entries(wrapped ? inner : object);
  const keys = topLevelKeys(target);
  const known = entries.filter(([key]) => keys.has(key)).length;
  const lead = prose.slice(Math.max(0, range.start - HEADING_LENGTH), range.start);
  const heading =
    lead
      .trimEnd()
      .split(/\n\n|\. (?=[A-Z])/)
      .at(-1) ?? '';
  const cues = [...heading.matchAll(INTRODUCTION)];
  const offered = cues.length > 0 && !cues.some((cue) => cue[1]) && target === passage.tool;
  const hasRequired = [...keys].every(([key, required]) => !required || entries.some(([own]) => own === key));
  const namesItsTool = wrapped || named !== undefined;
  const mostlyKnown = known * 2 >= entries.length;
  return {
    ...range,
    target: cues.at(-1)?.[1] && !namesItsTool ? undefined : target,
    args: entries.map(([key, value]) => [key, value, range]),
    // With no parameter among its keys, it is a value or a part of one.
    complete: namesItsTool || known > 0,
    certain: (key) =>
      namesItsTool ||
      (offered && mostlyKnown && (keys.has(key) ? hasRequired || known === entries.length : hasRequired)),
  };
}

/** `search(query="x")`. */
function namedCall(scan: ScannedPassage, target: Tool, start: number, at: number): Call | undefined {
  const found = entriesAt(scan.prose, at, ')');
  if (!found) return undefined;
  const range = { start, end: found.end };
  const [key, first] = found.entries[0] ?? [];
  if (key === undefined && isObject(first?.value) && found.entries.length === 1) {
    return objectCall(scan, first.value, range, target);
  }
  const args = found.entries.flatMap(([own, literal]): Call['args'] =>
    own === undefined ? [] : [[own, valueIn(literal), literal]],
  );
  const complete = args.length > 0 && args.length === found.entries.length;
  // A call that leaves arguments out may be shorthand.
  return { ...range, target, args, complete, certain: (own) => own !== '' };
}

/** The tool that a sentence is about by the time it reaches `range`. */
function subjectOf({ passage, prose, tools }: ScannedPassage, range: TextRange): Tool | undefined {
  const { lead, tail } = surroundings(prose, range);
  const following = /^`? (?:to|on|in|with|of) /.test(tail)
    ? mentions(tail.slice(0, TRAILER_LENGTH), tools)[0]
    : undefined;
  const named = following ?? mentions(lead, tools).at(-1);
  return named && named.name !== passage.tool?.name ? tools.get(named.name) : passage.tool;
}

/** Whether the passage describes an object or one of its fields, so that a key in it may be another field. */
function describesFields({ described }: ScannedPassage): boolean {
  if (!described) return false;
  const { depth, forms, items } = described;
  return depth > 0 || [...forms, ...items].some(({ type }) => type === 'object');
}

/** `status="open", limit=5`. */
function assignments(scan: ScannedPassage, first: RegExpExecArray): Call | undefined {
  const { prose, passage } = scan;
  const written: [string, Literal][] = [];
  for (let found: RegExpExecArray | null = first; found;) {
    const literal = literalAt(prose, found.index + found[0].length);
    if (!literal) break;
    written.push([found[1] ?? '', literal]);
    found = matchAt(NEXT_ARGUMENT, prose, literal.end);
  }
  const end = written.at(-1)?.[1].end;
  if (end === undefined) return undefined;
  const range = { start: first.index, end };
  const target = subjectOf(scan, range);
  const keys = topLevelKeys(target);
  const own = target === passage.tool && !first[0].includes(':') && !describesFields(scan);
  const exact = new Map(
    written.map(([key, { value, delimited }]) => [key, delimited || typeof value !== 'string']),
  );
  const offered =
    /\b(?:examples?|e\.g|usage)\b/i.test(surroundings(prose, range).lead) && passage.parameter === undefined;
  const hasKnownKey = offered && written.some(([key]) => keys.has(key));
  return {
    ...range,
    target,
    args: written.map(([key, literal]) => [key, literal.value, literal]),
    complete: false,
    certain: (key) => own && exact.get(key) === true && (keys.has(key) || hasKnownKey),
  };
}

function examplesOf({ passage, prose }: ScannedPassage, call: Call): Example[] {
  const { target, args } = call;
  if (!target) return [];
  const intent = intentOf(prose, call);
  const example = (parameter: string, value: Json, { start, end }: TextRange): Example => ({
    target,
    parameter,
    value,
    source: 'prose',
    intent: unclearUnless(intent, call.certain(parameter)),
    at: passage.at(start),
    written: { passage, start, end },
  });
  const whole = Object.fromEntries(args.map(([key, value]) => [key, value]));
  return [
    ...(call.complete && args.length > 0 ? [example('', whole, call)] : []),
    ...args.filter(([key]) => key !== '...').map(([key, value, range]) => example(key, value, range)),
  ];
}

/** The calls and arguments in a passage, outside the `taken` ranges, which are values already. */
export function callExamples(scan: ScannedPassage, taken: TextRange[]): Example[] {
  const { passage, prose, tools } = scan;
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
      if (literal && isObject(literal.value) && passage.parameter === undefined)
        call = objectCall(scan, literal.value, literal);
    } else if (parenthesis) {
      const target = word === passage.tool?.name ? passage.tool : tools.get(word);
      call = target && namedCall(scan, target, index, at);
      // The arguments of some other function are not this tool's.
      if (!target) at = entriesAt(prose, at, ')')?.end ?? at;
    } else if (!opening.includes(':') || topLevelKeys(passage.tool).has(word))
      call = assignments(scan, found);
    if (call) examples.push(...examplesOf(scan, call));
    at = Math.max(at, call?.end ?? 0);
  }
  return examples;
}
