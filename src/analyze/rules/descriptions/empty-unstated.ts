import { eitherOf } from '../../../model/text/patterns.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import type { Rule } from '../types.ts';
import { unstated } from './unstated.ts';

const STATES_EMPTY_RESULT = eitherOf(
  'i',
  /\bempty (?:list|array|results?|response|set|page)\b/,
  /\b(?:returns?|gives?|result is) (?:an? )?(?:empty|null|none|nothing|\[\])/,
  /\bno (?:\w+ )?(?:results?|match(?:es)?|hits)\b/,
  /\b(?:nothing|none|not) (?:is |are |was )?(?:found|match)/,
  // "if no order exists"
  /\b(?:if|when) (?:there (?:is|are) )?no \w+ (?:is |are )?(?:found|match|exist)/,
);

export const emptyUnstated: Rule = {
  id: 'empty-unstated',
  severity: 'note',
  doc: {
    summary:
      'A tool that searches does not say what an empty result means, or the change deletes the sentence that did.',
    why: 'The model cannot tell "there is none" from "wrong query" or "no access". It retries, or tells the user something false.',
    fix: 'Say what comes back when nothing matches, and what to do then.',
    example: {
      bad: 'Search orders by product name.',
      good: 'Search orders by product name. An empty list means that the customer has no such order.',
    },
  },
  compare: unstated({
    key: 'empty',
    pattern: STATES_EMPTY_RESULT,
    needs: ({ name }) => ['search', 'find', 'lookup'].includes(verbOf(name)?.verb ?? ''),
    subject: 'what an empty result means',
    outcome: 'The model cannot tell "there is none" from a bad query.',
    remedy: 'Say what comes back when nothing matches, and what to do then.',
  }),
};
