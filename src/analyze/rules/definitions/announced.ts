// Whether a pull request itself tells of what it breaks.
import type { Change } from '../../../model/change.ts';
import type { Announcement } from '../../../model/evidence.ts';
import { memoized } from '../../../model/memo.ts';
import { eitherOf, escapeRegExp } from '../../../model/text/patterns.ts';
import { surelyBreaks } from '../../diff/reach.ts';
import { keyOf, withdrawnBy } from '../../diff/withdrawn.ts';
import { namesTool } from '../../overlap/references.ts';

const DECLARES_A_BREAK = eitherOf(
  'i',
  // A conventional commit's `feat!:`
  /^[ *-]*\w+(?:\([^()\n]*\))?!: /,
  /\bbreaking[ -]changes?\b/,
  // A heading or label: "### Breaking", "**Breaking:**", "[breaking]"
  /(?:^[^a-z]{0,12}|[[(*])breaking(?:[:*\])]|$)/,
  // A changeset's front matter
  /^["'][^"'\n]+["']: major$/,
);
/** "No breaking changes", "Breaking changes: none", and a template's box that is not ticked. */
const DENIES_A_BREAK =
  /\b(?:no|non|not|without|avoid\w*|never|rather than|[a-z]{2,6}n['’]t)(?:[\s-]+\w+){0,3}[\s-]+breaking\b|\[ \].*|\bbreaking(?: changes?)?\W*(?:none\b|n\/a\b|no\.?$)/gim;
const TELLS_OF_A_CHANGE =
  /\b(?:remov|drop|delet|renam|replac|retir|requir|deprecat|consolidat|merg(?:e[ds]|ing)|instead|no longer|in favou?r of|switch\w* from|migrat|type to)|[-=]>|→/i;
/** "Drop the prefix from tool names" tells of each rename. */
const ABOUT_ALL_NAMES =
  /\btool(?:s'|'s)? names\b|\brenam\w+ (?:\w+ ){0,2}tools\b|\bprefix\b.{0,30}\btools?\b/i;
const BETWEEN_ITEMS = /\n[ \t\r]*\n|\n(?=[ \t]*[-*] )/;

const declaresABreak = memoized(({ text, isMajor }: Announcement): boolean => {
  if (isMajor) return true;
  return text
    .replace(DENIES_A_BREAK, '')
    .split('\n')
    .some((line) => DECLARES_A_BREAK.test(line.trimEnd()));
});

/** The paragraphs and items of a list that tell of some change. */
const itemsOf = memoized(({ text }: Announcement): string[] =>
  text.split(BETWEEN_ITEMS).filter((item) => TELLS_OF_A_CHANGE.test(item)),
);

/** A plain word counts as a parameter's name where it is called one, or its tool is named too. */
function isNamedIn(passage: string, name: string, { tool }: Change): boolean {
  // In "rename x to NAME", it is what callers get.
  const text = passage.replace(new RegExp(String.raw`\bto \W?${escapeRegExp(name)}\b`, 'g'), '');
  const isPlain = /^[A-Z]+$/.test(name) || (name !== tool && namesTool(text, tool));
  const after = isPlain ? String.raw`\b` : ' (?:param|arg|field|option|value)';
  return namesTool(text, name) || new RegExp(String.raw`(?<![\w-])${escapeRegExp(name)}${after}`).test(text);
}

/** Release notes have only to name it. A commit's message names much that it does not break. */
function tellsOf(announcement: Announcement, names: readonly string[], change: Change): boolean {
  const { file, text } = announcement;
  const items = itemsOf(announcement);
  if (change.from !== undefined && items.some((item) => ABOUT_ALL_NAMES.test(item))) return true;
  return (file ? [text] : items).some((passage) =>
    names.some((name) => name !== '' && isNamedIn(passage, name, change)),
  );
}

/** For each sure break, the names by which a text would tell of it. */
function subjectsOf({ kind, tool, from, details }: Change): string[][] {
  if (kind === 'removed') return [[tool]];
  // Whoever follows a tool to its new name reads its definition anew.
  if (from !== undefined) return [[from]];
  return details
    .filter((detail) => surelyBreaks(detail) && detail.movedFrom === undefined)
    .map((detail) => [keyOf(detail), ...withdrawnBy(detail)]);
}

/** The first announcement that declares a break or tells of one of the change's, if all of them are told of. */
export function announcementOf(change: Change, all: readonly Announcement[]): Announcement | undefined {
  const telling = subjectsOf(change).map((names) => all.find((one) => tellsOf(one, names, change)));
  return (telling.every(Boolean) ? telling[0] : undefined) ?? all.find(declaresABreak);
}
