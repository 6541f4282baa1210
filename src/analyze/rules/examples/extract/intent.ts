import { surroundings, type TextRange } from '../../../../model/text/sentences.ts';
import type { Example } from '../types.ts';

const DISOWNED_BEFORE =
  /\b(?:not|never|no longer|avoid|instead of|rather than|invalid|incorrect|wrong|bad|unsupported|rejects?|without|old|legacy|deprecated|formerly|previously)\b|n['’]t\b|[❌✗]/gi;
const OWNED_AGAIN =
  /\b(?:but|instead(?! of)|good|correct|now|new|if|when|unless)\b|[;✅✓]|, (?:use|pass|try)\b/i;
const DISOWNED_AFTER =
  /^[^.;]{0,60}?(?:\b(?:is|are|will be) (?:not (?:supported|accepted|allowed|valid)|invalid|rejected|refused|wrong|unsupported)|\b(?:will )?fails?\b|\b(?:does|do|will) not work|❌)/i;
const ABOUT_SOMETHING_ELSE =
  /\b(?:users? (?:says?|asks?|said|writes?|mentions?|types?)|env(?:ironment)? var\w*)\b/i;
const ABOUT_A_RESULT =
  /\b(?:returns?|repl(?:y|ies)|responds?|responses?|yields?|results?|outputs?)\b(?:(?!\b(?:when|if|use|pass|set|call|e\.g|example|default))[^;.(]){0,60}$/i;
const CONVERTED = /^\W{0,3}(?:→|->|=>|becomes?\b|maps? to\b|(?:is|are) (?:converted|mapped|normali[sz]ed)\b)/;

/** What the sentence around a value makes of it. */
export function standingOf(text: string, stretch: TextRange): Example['standing'] {
  const { lead, tail } = surroundings(text, stretch);
  // Words inside other examples say nothing about this one.
  const words = lead.replace(/"[^"]*"|`[^`]*`|(?<!\w)'[^']*'/g, '""');
  const denial = [...words.matchAll(DISOWNED_BEFORE)].at(-1);
  const since = denial && words.slice(denial.index + denial[0].length);
  const conditional = denial && /\b(?:if|when)\b[\w ]{0,20}$/i.test(words.slice(0, denial.index));
  if (since !== undefined && !conditional && !OWNED_AGAIN.test(since)) return 'counter';
  if (DISOWNED_AFTER.test(tail.split(/["'`]\w|\b(?:other|else|otherwise)\b/)[0] ?? '')) return 'counter';
  return (ABOUT_SOMETHING_ELSE.test(words) && !/\b(?:use|pass|set|call) \S*$/i.test(words)) ||
    ABOUT_A_RESULT.test(words) ||
    CONVERTED.test(tail)
    ? 'unsure'
    : 'sure';
}

/** The standing, lowered to `unsure` unless the value is `certain` to be meant for its parameter. */
export function capped(standing: Example['standing'], certain: boolean): Example['standing'] {
  return certain || standing === 'counter' ? standing : 'unsure';
}
