import { eitherOf } from '../../../model/text/patterns.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Rule } from '../types.ts';
import { unstated } from './unstated.ts';

const CATCH_ALL =
  /\b(?:anything|everything|arbitrary|general[- ]purpose|any (?:\w+ )?(?:command|request|question|task|operation))\b/i;
const STATES_WHEN_NOT = eitherOf(
  'i',
  /\b(?:do not|don['’]t|never|not be|avoid) (?:use|call|invoke|using|calling)/,
  /\bnot (?:meant |intended |suitable )?for\b/,
  /\bonly (?:use|call|when|if|after|for)\b/,
  /\b(?:use|call)\b[^.]{0,80}\b(?:only|instead)\b/,
  /\bwhen not to\b|\bunless\b|\bconfirm/,
);

function isCostlyToMisuse({ name, description }: Tool): boolean {
  const action = verbOf(name)?.action;
  return action === 'delete' || action === 'act' || CATCH_ALL.test(description);
}

export const whenNotUnstated: Rule = {
  id: 'when-not-unstated',
  severity: 'note',
  doc: {
    summary:
      'A tool that deletes, sends, pays or claims to do anything does not say when not to call it, or the change deletes such a sentence from any tool.',
    why: 'A model calls the nearest tool unless it is told where that tool stops, and these calls cannot be taken back.',
    fix: 'Name the requests that look like a fit and are not, and the tool for them.',
    example: {
      bad: 'Refund an order.',
      good: 'Refund an order. Do not use it for questions about the refund policy.',
    },
  },
  compare: unstated({
    key: 'when-not',
    pattern: STATES_WHEN_NOT,
    needs: isCostlyToMisuse,
    subject: 'when not to call it',
    outcome: 'The model will call it for requests that only look like a fit.',
    remedy: 'Add a sentence such as "Do not use it to …; use … instead."',
  }),
};
