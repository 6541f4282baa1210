import { eitherOf } from '../../../model/text/patterns.ts';
import { surroundings, type TextRange } from '../../../model/text/sentences.ts';

export const CAVEAT = eitherOf(
  'i',
  /\b(?:deprecated|obsolete|outdated|out of date)\b/,
  /\b(?:old|older|legacy|previous|former)[ -](?:\w+ )?(?:syntax|format|style|form|example|way|notation)\b/,
  /\bno longer (?:works?|supported|valid|accepted|recommended|used|applies)\b/,
  /\b(?:does not|doesn['’]t|won['’]t|will not) work any ?(?:more|longer)\b/,
  /\b(?:was|were|has been|have been) (?:removed|replaced|renamed)\b/,
  /[([]legacy[)\]]|\blegacy:/,
);
/** A sentence that is about the example before it: "This syntax …", "Note: this is …". */
const POINTS_BACK =
  /\b(?:examples?|above|(?:this|that|these|those) (?:syntax|format|form|style|notation|value))\b|^\W*(?:note\W+)?(?:this|that) (?:is|was|no)\b/i;
const QUOTED = /"[^"\n]*"|`[^`\n]*`|(?<!\w)'[^'\n]*'/g;
const INTRODUCES_A_DEFAULT = /\bdefaults?(?: to| is|:)? *$/i;
/** In "x is deprecated; use y", the caveat is not about y. */
const INTRODUCES_A_SUCCESSOR =
  /\b(?:use|pass|prefer|instead|now|new|current|in favou?r of|replaced (?:by|with))\b/i;
/** "Lists deprecated packages, e.g. 'left-pad'" is about packages, and not about the example. */
const DEPRECATED_DATA = /\bdeprecated (?!example|syntax|form|usage|but|and|since)[a-z]/i;
const DEPRECATED_BEFORE_A_PLURAL = /\bdeprecated (?=[a-z]+s\b)/i;
const MENTIONS_THE_OLD_FORM = /\b(?:old|legacy|former|previous)\b/i;

/** Whether the sentence repeats one of the example's qualifiers, or quotes one of its words. */
function sharesSyntax(example: string, sentence: string): boolean {
  return (example.match(/\w+[:=]|[\w-]{3,}/g) ?? []).some((piece) =>
    /[:=]$/.test(piece)
      ? sentence.includes(piece) && !/^note/i.test(piece)
      : (sentence.match(QUOTED) ?? []).some((quoted) => quoted.slice(1, -1) === piece),
  );
}

/** The words that mark an example as out of date, in its own sentence or in a next one that is about it. */
export function caveatOn(text: string, range: TextRange): string | undefined {
  const { lead, tail, next } = surroundings(text, range);
  if (INTRODUCES_A_DEFAULT.test(lead)) return undefined;
  const own = lead.split(INTRODUCES_A_SUCCESSOR).at(-1) ?? '';
  const successor = own !== lead;
  const label = CAVEAT.exec(own.replace(QUOTED, ''));
  const describesData = label && /^deprecated$/i.test(label[0]) && DEPRECATED_DATA.test(own);
  const after = successor && MENTIONS_THE_OLD_FORM.test(tail) ? '' : (tail.split(QUOTED)[0] ?? '');
  const later =
    POINTS_BACK.test(next) || sharesSyntax(text.slice(range.start, range.end), `${tail} ${next}`)
      ? `${tail} ${next}`
      : '';
  const trailing =
    CAVEAT.exec(after.replace(DEPRECATED_BEFORE_A_PLURAL, '')) ?? CAVEAT.exec(later.replace(QUOTED, ''));
  return ((describesData ? null : label) ?? trailing)?.[0];
}
