import { listed } from '../../../model/text/phrases.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Rule } from '../types.ts';
import { offeringsOf, placeOf } from './offered-sets.ts';

const PRIVATE =
  /\b(?:private|confidential|internal|secrets?|credentials?|customers?|employees?|patients?|contacts?|payroll|invoices?|orders?|inbox|e-?mails?|calendar|database|sql|files?|documents?|drive|crm)\b/;
const UNTRUSTED =
  /\b(?:web|web ?pages?|websites?|urls?|internet|inbox|e-?mails?|comments?|issues?|tickets?|reviews|tweets?|rss|untrusted)\b/;
const OUTWARD =
  /\b(?:e-?mails?|mail|messages?|sms|slack|webhooks?|https?|urls?|comments?|tweets?|gists?|public(?:ly)?|external)\b/;
const SENDS = /\b(?:send|post|publish|upload|share|forward|reply|tweet)s?\b/;

function gist({ name, description }: Tool): string {
  return `${nameWords(name).join(' ')} ${sentencesOf(description.slice(0, 400))[0] ?? ''}`.toLowerCase();
}

function reads(tool: Tool): boolean {
  return (
    verbOf(tool.name)?.action === 'read' ||
    /^(?:\w+ )?(?:query|scrape|crawl|navigate|download)\b/.test(gist(tool))
  );
}

const LEGS: ((tool: Tool) => boolean)[] = [
  (tool) => reads(tool) && PRIVATE.test(gist(tool)) && !/\b(?:public|web)\b/.test(gist(tool)),
  (tool) => reads(tool) && UNTRUSTED.test(gist(tool)),
  (tool) =>
    !reads(tool) &&
    OUTWARD.test(gist(tool)) &&
    (SENDS.test(gist(tool)) || /\b(?:add|create) \w* ?(?:comment|gist)|\bhttp request/.test(gist(tool))),
];

export const trifecta: Rule = {
  id: 'trifecta',
  severity: 'note',
  doc: {
    summary:
      'One profile can read private data, read content that outsiders write, and send something out. It goes by English names and descriptions.',
    why: 'Text in a page or a message can tell the model to read the data and send it away, and no prompt reliably stops that.',
    fix: 'Keep one of the three out of the profile, or have the user confirm what is sent.',
    example: {
      bad: 'get_customer, fetch_web_page, send_email',
      good: 'profiles: { research: [fetch_web_page], support: [get_customer, send_email] }',
    },
  },
  check: (side) =>
    offeringsOf(side).flatMap(({ key, label, tools }) => {
      const legs = LEGS.map((isLeg) => tools.filter(isLeg));
      if (legs.some((leg) => leg.length === 0)) return [];
      const [data, content, exit] = legs.map((leg) =>
        listed(
          leg.map(({ name }) => name),
          'and',
          2,
        ),
      );
      return [
        {
          key,
          place: placeOf({ tools: tools.filter((tool) => legs.some((leg) => leg.includes(tool))) }),
          message: `${label} has private data (${data}), untrusted content (${content}) and a way out (${exit}). Text that the model reads can make it send the data away.`,
          remedy: 'Keep one of the three in another profile, or have the user confirm what is sent.',
        },
      ];
    }),
};
