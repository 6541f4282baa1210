import { surroundings, type TextRange } from '../../../../model/text/sentences.ts';
import type { Example } from '../types.ts';

const REJECTS_WHAT_FOLLOWS =
  /\b(?:not|never|no longer|avoid|instead of|rather than|invalid|incorrect|wrong|bad|unsupported|rejects?|without|old|legacy|deprecated|formerly|previously)\b|n['’]t\b|[❌✗]/gi;
/** In "not x but y" and "never x; use y", y is a value to send. */
const ENDS_A_REJECTION =
  /\b(?:but|instead(?! of)|good|correct|now|new|if|when|unless)\b|[;✅✓]|, (?:use|pass|try)\b/i;
/** "… is not supported", "… will fail", within the clause. */
const REJECTS_WHAT_PRECEDES =
  /^[^.;]{0,60}?(?:\b(?:is|are|will be) (?:not (?:supported|accepted|allowed|valid)|invalid|rejected|refused|wrong|unsupported)|\b(?:will )?fails?\b|\b(?:does|do|will) not work|❌)/i;
const ABOUT_SOMETHING_ELSE =
  /\b(?:users? (?:says?|asks?|said|writes?|mentions?|types?)|env(?:ironment)? var\w*)\b/i;
/** "Returns …", with no word since that turns back to the input. */
const ABOUT_A_RESULT =
  /\b(?:returns?|repl(?:y|ies)|responds?|responses?|yields?|results?|outputs?)\b(?:(?!\b(?:when|if|use|pass|set|call|e\.g|example|default))[^;.(]){0,60}$/i;
/** After a value that the tool turns into another: "→", "becomes". */
const CONVERTED = /^\W{0,3}(?:→|->|=>|becomes?\b|maps? to\b|(?:is|are) (?:converted|mapped|normali[sz]ed)\b)/;
const QUOTED = /"[^"]*"|`[^`]*`|(?<!\w)'[^']*'/g;
/** The "not" of "if not set" rejects nothing. */
const OPEN_CONDITION = /\b(?:if|when)\b[\w ]{0,20}$/i;
/** Where a sentence moves on to another value. */
const NEXT_SUBJECT = /["'`]\w|\b(?:other|else|otherwise)\b/;
const TELLS_TO_SEND = /\b(?:use|pass|set|call) \S*$/i;

/** Why the sentence around a value shows it. */
export function intentOf(text: string, range: TextRange): Example['intent'] {
  const { lead, tail } = surroundings(text, range);
  // Words inside other examples say nothing about this one.
  const words = lead.replace(QUOTED, '""');
  const rejection = [...words.matchAll(REJECTS_WHAT_FOLLOWS)].at(-1);
  const since = rejection && words.slice(rejection.index + rejection[0].length);
  const conditional = rejection && OPEN_CONDITION.test(words.slice(0, rejection.index));
  if (since !== undefined && !conditional && !ENDS_A_REJECTION.test(since)) return 'counterexample';
  if (REJECTS_WHAT_PRECEDES.test(tail.split(NEXT_SUBJECT)[0] ?? '')) return 'counterexample';
  const aboutSomethingElse = ABOUT_SOMETHING_ELSE.test(words) && !TELLS_TO_SEND.test(words);
  return aboutSomethingElse || ABOUT_A_RESULT.test(words) || CONVERTED.test(tail) ? 'unclear' : 'value';
}

/** The intent, lowered to `unclear` unless the value is `certain` to be meant for its parameter. */
export function unclearUnless(intent: Example['intent'], certain: boolean): Example['intent'] {
  return certain || intent === 'counterexample' ? intent : 'unclear';
}
