import { withoutComments } from '../code/languages/tokens.ts';
import type { Language } from '../code/languages/types.ts';

/**
 * One thing that is worked out from a file's text alone. A reading that only learnt facts about a file still holds
 * after an edit that leaves those facts as they were.
 */
export interface Fact<Answer> {
  name: string;
  /** A pure function, whose answer is plain data. */
  of(text: string, language: Language, about: string): Answer;
}

const byName = new Map<string, Fact<unknown>>();

/** The name is how a reading from the cache asks again. */
export function fact<Answer>(name: string, of: Fact<Answer>['of']): Fact<Answer> {
  if (byName.has(name)) throw new Error(`Two facts are named ${name}.`);
  byName.set(name, { name, of });
  return { name, of };
}

export function factNamed(name: string): Fact<unknown> | undefined {
  return byName.get(name);
}

export const SPECIFIERS: Fact<string[]> = fact('specifiers', (text, { imports }) =>
  imports.specifiersIn(text),
);

export const MAY_EXPORT: Fact<boolean> = fact('may export', (text, { imports }, name) =>
  imports.mayExport(text, name),
);

/** It is asked about a regular expression's source, and does not look at comments. */
export const MATCHES: Fact<boolean> = fact('matches', (text, language, source) =>
  new RegExp(source).test(withoutComments(text, language)),
);
