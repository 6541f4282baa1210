import { clipped } from '../text/phrases.ts';
import type { Tool } from '../toolset/types.ts';
import { scopeOf } from './scope.ts';
import { spaced, terms } from './words.ts';

const VERBS = new Set(
  `add analyze answer append apply approve archive assign book browse build calculate call cancel capture change
  check clear click close compare compute configure connect convert copy count create delete deploy describe
  disable discover dismiss display download drop edit enable estimate evaluate execute explain export extract fetch
  fill filter find fork generate get give import insert inspect invite issue launch list load lock locate look make
  manage mark merge modify move navigate open pause perform place play post print provide publish pull push query
  read record refund register remove rename reopen reply report request reserve reset resolve restart restore
  retrieve return run save scan schedule search select send set share show start stop store submit subscribe
  summarize switch sync take tell test track transfer translate trigger turn update upload validate verify view
  wait watch write`.split(/\s+/),
);
const PREAMBLE =
  /^\W*(?:use (?:this|it)(?: \w+)? to|(?:this|a) (?:tool|command|function)(?: (?:to|that|will|can))?)\s+/i;
const LONGEST = 100;

/** "Searches" as "search". Undefined for a word that is not a known verb. */
function infinitive(word: string): string | undefined {
  const lower = word.toLowerCase();
  return [lower, lower.replace(/s$/, ''), lower.replace(/es$/, ''), lower.replace(/ies$/, 'y')].find((form) =>
    VERBS.has(form),
  );
}

/** A sentence that sends requests for `purpose`, worded as a description or a name words it, to a tool. */
function referral(purpose: string, toolName: string): string {
  const [first = '', ...rest] = purpose.split(' ');
  const verb = infinitive(first);
  if (verb) {
    const tail = rest.map(
      (word, at) => (at === 1 && /^(?:and|or)$/.test(rest[0] ?? '') && infinitive(word)) || word,
    );
    return `To ${[verb, ...tail].join(' ')}, use \`${toolName}\` instead.`;
  }
  const start = /^\p{Lu}\p{Ll}*$/u.test(first) ? first.toLowerCase() : first;
  return `For ${[start, ...rest].join(' ')}, use \`${toolName}\` instead.`;
}

/** A sentence's opening clause, when that is short enough to quote. */
function purposeIn(sentence: string): string | undefined {
  const whole = sentence
    .replace(PREAMBLE, '')
    .replace(/\s*\([^)]*\)/g, '')
    .replace(/[.!?:。]+$/, '');
  const clause = whole.split(/[;:]\s|\s[—–-]\s/)[0] ?? '';
  return [clause, clause.split(/,\s|\s(?:using|including|with|by|that|which)\s/)[0] ?? ''].find(
    (text) => text !== '' && text === clipped(text, LONGEST),
  );
}

/** Sentences for `tool`'s description that send `sibling`'s requests to it, the likeliest to help first. */
export function guidanceSentences(tool: Tool, sibling: Tool): string[] {
  const own = new Set(terms(`${tool.name} ${tool.description}`));
  const described = scopeOf(sibling, new Set([tool.name]))
    .sentences.slice(0, 3)
    .map(purposeIn)
    .filter(
      (purpose, at): purpose is string =>
        purpose !== undefined && (at === 0 || !!infinitive(purpose.split(' ')[0] ?? '')),
    );
  const named = spaced(sibling.name).toLowerCase();
  const telling = [...described, named].filter((purpose) => terms(purpose).some((term) => !own.has(term)));
  return [
    ...new Set(
      (telling.length > 0 ? telling : [described[0] ?? named]).map((purpose) =>
        referral(purpose, sibling.name),
      ),
    ),
  ];
}
