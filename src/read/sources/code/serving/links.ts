import type { Token } from '../../../unread/tokens.ts';

/** One import, as it is written. Unlike the tree, it is there even if it binds no name. */
export interface Link {
  /** The positions of its first and last token. What is between them mentions nothing. */
  first: number;
  last: number;
  /** Absent for a list of exports, which loads nothing. */
  from?: string;
  /** The names that it binds, each to an export or to the whole module. */
  bindings?: { local: string; name?: string }[];
  /** The module is used where it is imported, as in `require('./a').run()`. */
  isValue?: boolean;
}

/** How a language's files load one another. */
export interface LinkRules {
  linksIn(tokens: readonly Token[]): Link[];
  /** Matches code that finds modules, classes or functions without naming them. */
  discovery?: RegExp;
  /** The file that is run before any module in its folder or below it. */
  packageFile?: string;
  /** Captures the name by which other files know this one, if it says so itself. */
  ownName?: RegExp;
  /** A function of this name runs when its file is loaded. */
  initializer?: string;
  /** A program starts with the function of this name. */
  main?: string;
  /** A name before a colon in braces is a key, and no variable. */
  hasBareKeys?: boolean;
}

/** Whether the token is this word or mark, and no string that reads the same. */
export function is(token: Token | undefined, ...values: string[]): boolean {
  return token !== undefined && token.kind !== 'text' && values.includes(token.value);
}

/** The position of the first token from `start` on that fails the test. */
export function skipWhile(tokens: readonly Token[], start: number, holds: (token: Token) => boolean): number {
  let at = start;
  while (at < tokens.length && holds(tokens[at] as Token)) at++;
  return at;
}

/** The runs of tokens between commas. */
export function commaSeparated(tokens: readonly Token[]): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (is(token, ',')) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}
