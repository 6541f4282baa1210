import { eitherOf } from '../../../model/text/patterns.ts';
import type { Rule } from '../types.ts';
import { hasParameter, returnsList, unstated } from './unstated.ts';

const PAGING_PARAMETER =
  /^(?:limit|page|pages|pagination|cursor|offset|after|before|first|top|max|count|size|skip|num|n|k|token)$/;
const PERIOD_PARAMETER =
  /^(?:since|until|from|to|start|end|date|time|timestamp|days|hours|range|period|window|after|before)$/;
const STATES_A_CAP = eitherOf(
  'i',
  // "at most 50", "the first ten"
  /\b(?:at most|up to|no more than|max(?:imum|\.)?(?: of)?|(?:limited|capped) (?:to|at)|limit(?: of| is)?|first|top|latest|newest):? (?:the )?(?:\d|ten\b|five\b|twenty\b)/,
  // "50 results"
  /\b\d[\d,]* (?:most recent|results|items|rows|records|entries|matches|per page)\b/,
  // It pages, or says that the list is whole
  /\bpagina|\bpaged\b|\btruncat|\bnext page\b|\bno limit\b|\b(?:complete|full) list\b/,
);
const STATES_A_PERIOD = eitherOf(
  'i',
  /\b(?:\d+|one|two|three|six|twelve|thirty)[ -](?:minute|hour|day|week|month|year)s?\b/,
  /\b(?:last|past|current) (?:hour|day|week|month|quarter|year)\b/,
  /\bsince (?:\d{4}|the)\b/,
);
/** "Most recent" is an order, and no period. */
const SAYS_RECENT = /(?<!most )\brecent(?:ly)?\b/i;

export const limitUnstated: Rule = {
  id: 'limit-unstated',
  severity: 'note',
  doc: {
    summary:
      'A tool that lists has no paging and states no cap, one that gives "recent" data does not say how recent, or the change deletes such a statement.',
    why: 'The model takes a cut list for the whole, and tells the user that the rest does not exist.',
    fix: 'State the cap or the period and how to get more, or add paging.',
    example: {
      bad: 'List recent orders.',
      good: 'List the orders of the last 90 days, newest first, at most 50.',
    },
  },
  compare: unstated(
    {
      key: 'cap',
      pattern: STATES_A_CAP,
      needs: (tool) => returnsList(tool) && !hasParameter(tool, PAGING_PARAMETER),
      subject: 'how many results it returns',
      outcome: 'The model cannot tell a whole list from a cut one.',
      remedy: 'State the cap, or add a `limit` and a cursor.',
    },
    {
      key: 'period',
      pattern: STATES_A_PERIOD,
      needs: (tool) =>
        SAYS_RECENT.test(`${tool.name.replaceAll('_', ' ')} ${tool.description}`) &&
        !hasParameter(tool, PERIOD_PARAMETER),
      subject: 'which period it covers',
      outcome: 'The model will report that older records do not exist.',
      remedy: 'State the period, or add a parameter for it.',
    },
  ),
};
