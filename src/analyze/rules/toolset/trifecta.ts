import { eitherOf } from '../../../model/text/patterns.ts';
import { listed } from '../../../model/text/phrases.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Rule } from '../types.ts';
import { offeredSetsOf, placeOf } from './offered-sets.ts';

const PRIVATE =
  /\b(?:private|confidential|internal|secrets?|credentials?|customers?|employees?|patients?|contacts?|payroll|invoices?|orders?|inbox|e-?mails?|calendar|database|sql|files?|documents?|drive|crm)\b/;
const UNTRUSTED =
  /\b(?:web|web ?pages?|websites?|urls?|internet|inbox|e-?mails?|comments?|issues?|tickets?|reviews|tweets?|rss|untrusted)\b/;
const OUTWARD =
  /\b(?:e-?mails?|mail|messages?|sms|slack|webhooks?|https?|urls?|comments?|tweets?|gists?|public(?:ly)?|external)\b/;
const SENDS = eitherOf(
  '',
  /\b(?:send|post|publish|upload|share|forward|reply|tweet)s?\b/,
  /\b(?:add|create) \w* ?(?:comment|gist)/,
  /\bhttp request/,
);
/** Ways to read that `verbOf` does not count. */
const FETCHES = /^(?:\w+ )?(?:query|scrape|crawl|navigate|download)\b/;
const MOST_CHARACTERS_READ = 400;

/** The name and the description's first sentence, in lower case. */
function purposeOf({ name, description }: Tool): string {
  return `${nameWords(name).join(' ')} ${sentencesOf(description.slice(0, MOST_CHARACTERS_READ))[0] ?? ''}`.toLowerCase();
}

function reads(tool: Tool): boolean {
  return verbOf(tool.name)?.action === 'read' || FETCHES.test(purposeOf(tool));
}

function readsPrivateData(tool: Tool): boolean {
  return reads(tool) && PRIVATE.test(purposeOf(tool)) && !/\b(?:public|web)\b/.test(purposeOf(tool));
}

function readsUntrustedContent(tool: Tool): boolean {
  return reads(tool) && UNTRUSTED.test(purposeOf(tool));
}

function sendsOut(tool: Tool): boolean {
  return !reads(tool) && OUTWARD.test(purposeOf(tool)) && SENDS.test(purposeOf(tool));
}

const ABILITIES = [readsPrivateData, readsUntrustedContent, sendsOut];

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
    offeredSetsOf(side).flatMap(({ key, label, tools }) => {
      const groups = ABILITIES.map((hasAbility) => tools.filter(hasAbility));
      if (groups.some((group) => group.length === 0)) return [];
      const [data, content, exit] = groups.map((group) =>
        listed(
          group.map(({ name }) => name),
          'and',
          2,
        ),
      );
      return [
        {
          key,
          place: placeOf({ tools: tools.filter((tool) => groups.some((group) => group.includes(tool))) }),
          message: `${label} has private data (${data}), untrusted content (${content}) and a way out (${exit}). Text that the model reads can make it send the data away.`,
          remedy: 'Keep one of the three in another profile, or have the user confirm what is sent.',
        },
      ];
    }),
};
