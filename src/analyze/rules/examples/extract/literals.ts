import type { Json } from '../../../../model/json.ts';
import { eitherOf } from '../../../../model/text/patterns.ts';

/** A value as prose writes it: JSON, or the looser literals of Python and JavaScript. */
export interface Literal {
  value: Json;
  start: number;
  end: number;
  /** It had quotes or brackets, so its extent is certain. */
  delimited: boolean;
  /** It is several bare words, and may end sooner. */
  guessed?: boolean;
}

/** A string in any kind of quotes. Each kind has a group for its content. */
const QUOTED = eitherOf(
  'y',
  /"((?:[^"\\\n]|\\.){0,1000})"/,
  // An apostrophe inside a word does not close it
  /'((?:[^'\\\n]|\\.|(?<=\w)'(?=[a-z])){0,1000})'(?!\w)/,
  /`([^`\n]{1,1000})`/,
  /“([^”\n]{0,1000})”/,
  /‘([^’\n]{0,1000})’/,
);
const BARE_WORD = /[^\s,;()[\]{}"'`]{1,200}/y;
/** A key, quoted or not, with its `:` or `=`. */
const KEY = /\s*(?:"([^"\n]{1,100})"|'([^'\n]{1,100})'|([\p{L}$_][\p{L}\w$.-]{0,100}))\s*[:=]\s*/uy;
const KEYWORD_VALUES = new Map<string, Json>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
]);
const DEEPEST = 12;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function skipSpace(text: string, at: number): number {
  return at + (matchAt(/\s*/y, text, at)?.[0].length ?? 0);
}

function bareAt(text: string, start: number): Literal | undefined {
  const word = matchAt(BARE_WORD, text, start)?.[0].replace(/(?<=[^.])[.:!?]$/, '');
  if (word === undefined) return undefined;
  const number = NUMBER.test(word) ? Number(word) : word;
  const value =
    KEYWORD_VALUES.has(word.toLowerCase()) && word !== 'none'
      ? (KEYWORD_VALUES.get(word.toLowerCase()) ?? null)
      : number;
  return { value, start, end: start + word.length, delimited: false };
}

/** The entries up to `close`, each with its key if it has one. */
export function entriesAt(
  text: string,
  start: number,
  close: string,
  depth: number = 0,
): { entries: [string | undefined, Literal][]; end: number } | undefined {
  const entries: [string | undefined, Literal][] = [];
  let at = skipSpace(text, start);
  while (text[at] !== close) {
    const key = close === ']' ? null : matchAt(KEY, text, at);
    const literal = literalAt(text, at + (key?.[0].length ?? 0), depth + 1);
    if (!literal) return undefined;
    entries.push([key?.[1] ?? key?.[2] ?? key?.[3], literal]);
    at = skipSpace(text, literal.end);
    if (text[at] === ',') at = skipSpace(text, at + 1);
    else if (text[at] !== close) return undefined;
  }
  return { entries, end: at + 1 };
}

/** A bare word inside brackets is a variable or a type's name, so it reads as an ellipsis. */
export function valueIn({ value, delimited }: Literal): Json {
  return typeof value === 'string' && !delimited ? '...' : value;
}

export function literalAt(text: string, start: number, depth: number = 0): Literal | undefined {
  const open = text[start];
  if (open === '[' || open === '{') {
    const found = depth < DEEPEST && entriesAt(text, start + 1, open === '[' ? ']' : '}', depth);
    if (!found) return undefined;
    const value =
      open === '['
        ? found.entries.map(([, item]) => valueIn(item))
        : Object.fromEntries(found.entries.map(([key, item]) => [key ?? '...', valueIn(item)]));
    return { value, start, end: found.end, delimited: true };
  }
  const quoted = matchAt(QUOTED, text, start);
  if (!quoted) return bareAt(text, start);
  const inner = quoted.slice(1).find((group) => group !== undefined) ?? '';
  const value =
    open === '`' ? inner : inner.replace(/\\(["'\\n])/g, (_, mark) => (mark === 'n' ? '\n' : mark));
  return { value, start, end: start + quoted[0].length, delimited: true };
}

const PLACEHOLDER = eitherOf(
  'i',
  /\.\.\.|…/,
  // <id>, {id}, $ID and ${id}
  /<[\w -]{1,40}>|\{[\w -]{1,40}\}|^\$[A-Z{]/,
  /xxx|yyyy|hh:mm|\byour[_ -]/,
  // A choice such as `asc | desc`
  /^\w+( ?\| ?\w+)+$/,
);

/** Whether the value stands for others, as `<id>` and `YYYY-MM-DD` do. */
export function isPlaceholder(value: Json | undefined): boolean {
  if (typeof value === 'string')
    return PLACEHOLDER.test(value.startsWith('$') ? value.replace(/^\$[a-z]/, '') : value);
  return typeof value === 'object' && value !== null && Object.hasOwn(value, '...');
}

export function hasPlaceholder(value: Json): boolean {
  if (isPlaceholder(value)) return true;
  return typeof value === 'object' && value !== null && Object.values(value).some(hasPlaceholder);
}
