// Names are read from tokens and not from the tree, which leaves out the syntax that it cannot express.

import { memoized } from '../../../../model/memo.ts';
import { tokensOf, type Token } from '../../../unread/tokens.ts';
import type { SourceFile } from '../tree.ts';
import { is, type Link } from './links.ts';

/** A name with the members that are read from it, as in `tools.search.name`. */
export interface Mention {
  start: number;
  /** Absent where the members are read from a result or from an import. */
  head?: string;
  from?: string;
  members: string[];
  /** It stands where a type does. */
  isType: boolean;
}

export interface Mentions {
  mentions: Mention[];
  links: (Link & { start: number })[];
  /** The strings that could name a module or a method. */
  names: { start: number; value: string }[];
}

const BEFORE_NO_USE = [
  'const',
  'let',
  'var',
  'function',
  'class',
  'def',
  'interface',
  'typeof',
  'instanceof',
];
const NAME_IN_STRING = /^[\w./-]{2,200}$/;

/** The members that follow position `at`, and the position after them. */
function membersAfter(tokens: readonly Token[], at: number): { members: string[]; next: number } {
  const members: string[] = [];
  for (let next = at + 1; ;) {
    const dot = is(tokens[next], '?', '!') ? next + 1 : next;
    const isPrivate = is(tokens[dot + 1], '#');
    const word = tokens[dot + (isPrivate ? 2 : 1)];
    if (is(tokens[dot], '.') && word?.kind === 'word') {
      members.push(`${isPrivate ? '#' : ''}${word.value}`);
      next = dot + (isPrivate ? 3 : 2);
    } else if (is(tokens[next], '[') && tokens[next + 1]?.kind === 'text' && is(tokens[next + 2], ']')) {
      const key = tokens[next + 1]?.value ?? '';
      if (!NAME_IN_STRING.test(key)) return { members, next };
      members.push(key);
      next += 3;
    } else return { members, next };
  }
}

export const mentionsIn: (file: SourceFile) => Mentions = memoized(({ path, text, language }: SourceFile) => {
  const tokens = tokensOf(path, text);
  const links = (language.links?.linksIn(tokens) ?? []).map((link) => ({
    ...link,
    start: tokens[link.first]?.start ?? 0,
  }));
  const linkAt = new Map(links.map((link) => [link.first, link]));
  const found: Mentions = { mentions: [], links, names: [] };
  for (let at = 0; at < tokens.length; at++) {
    const { kind, value, start } = tokens[at] as Token;
    const link = linkAt.get(at);
    if (kind === 'text' && NAME_IN_STRING.test(value)) found.names.push({ start, value });
    if (!link && kind !== 'word' && !is(tokens[at], '.')) continue;
    const before = tokens[at - 1];
    const { members, next } = membersAfter(tokens, link?.last ?? (kind === 'word' ? at : at - 1));
    const after = tokens[next];
    const isKey = language.links?.hasBareKeys && is(before, '{', ',') && is(after, ':');
    const isNoUse =
      members.length === 0 && (isKey || is(after, '=', ':=', 'struct') || is(before, ...BEFORE_NO_USE));
    const isType = is(before, ':', '*', '>', '->', '<', '|') && !is(after, '(', '{');
    if (link?.isValue) found.mentions.push({ start, from: link.from, members, isType: false });
    else if (!link && !isNoUse)
      found.mentions.push({ start, head: kind === 'word' ? value : undefined, members, isType });
    at = Math.max(at, next - 1);
  }
  return found;
});

/** The file's text with spaces in place of its comments, and of the strings that are no names. */
export const codeOf: (file: SourceFile) => string = memoized(({ path, text }: SourceFile) => {
  let code = '';
  for (const { kind, value, start } of tokensOf(path, text)) {
    const kept = kind !== 'text' ? value : NAME_IN_STRING.test(value) ? `"${value}"` : '""';
    code += ' '.repeat(Math.max(0, start - code.length)) + kept;
  }
  return code;
});
