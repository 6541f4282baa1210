import { clipped } from '../../model/text/phrases.ts';
import { verbsFor } from '../../model/text/verbs.ts';
import { nameWords } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { successorOf } from './references.ts';
import { statedScope } from './stated-scope.ts';

const VERBS = verbsFor('guidance');
/** "Use this tool to", "A function that". */
const PREAMBLE =
  /^\W*(?:use (?:this|it)(?: \w+)? to|(?:this|a) (?:tool|command|function)(?: (?:to|that|will|can))?)\s+/i;
/** The most characters of a description that a sentence quotes. */
const LONGEST_PURPOSE = 100;
/** The "es" of "searches" and the "s" of "gets", but not that of "status". */
const THIRD_PERSON_ENDING = /(?<=ss|sh|ch|x)es$|(?<![su])s$/;
const DETERMINER = /^(?:an?|the|all|one)$/;
/** Other words that a determiner follows: "for the", "using a". */
const NOT_A_VERB = /^(?:for|in|on|of|if|when|with|from|given)$|ing$/;
/** "Pays", but also "Details". */
const CAPITALIZED_WITH_S = /^[A-Z][a-z]+[^sui]s$/;
const FOLLOWS_A_NOUN = /^(?:|of|for|about|and|on|in|from|by|per|that)$/;
/** A later sentence that starts so gives no further purpose. */
const ABOUT_THE_RESULT = /^(?:returns?|provides?|raises|args)\b/i;
const CLAUSE_END = /[;:]\s|\s[—–-]\s/;
/** Where to cut a clause so that it fits, the mildest cut first. */
const CUTS = [/$/, /,\s|\s(?:using|including|with|by|that|which)\s/, /(?<=.{30})\s(?:and|for|from|in|to)\s/];

/** "Searches" as "search". Undefined when neither the word nor the one after it shows that it is a verb. */
function infinitive(word: string, next: string = ''): string | undefined {
  const lower = word.toLowerCase().replace(/[/,].*/, '');
  const plain = lower.replace(/ies$/, 'y').replace(THIRD_PERSON_ENDING, '');
  const takesObject = DETERMINER.test(next) && !NOT_A_VERB.test(plain);
  // "Pays money back", but not "Details of an order".
  const thirdPerson = CAPITALIZED_WITH_S.test(word) && !FOLLOWS_A_NOUN.test(next);
  return VERBS.has(plain) || takesObject || thirdPerson ? plain : undefined;
}

/** "Creates or updates a file" as "create or update a file". Undefined when it does not start with a verb. */
function asInfinitivePhrase(purpose: string): string | undefined {
  const [first = '', ...rest] = purpose.split(' ');
  const verb = infinitive(first, rest[0]);
  const joined = (word: string, at: number): string | undefined =>
    /^(?:and|or)$/.test(rest[at - 1] ?? '') && (at === 1 || /^(?:an?|the)$/.test(rest[at + 1] ?? ''))
      ? infinitive(word)
      : undefined;
  return verb && [verb, ...rest.map((word, at) => joined(word, at) ?? word)].join(' ');
}

/** The sentence that sends requests for `purpose` to a tool: "To get an order, use `get_order` instead." */
function referral(purpose: string, toolName: string): string {
  const todo = asInfinitivePhrase(purpose);
  const lead = todo
    ? `To ${todo}`
    : `For ${purpose.replace(/^\p{Lu}\p{Ll}* /u, (word) => word.toLowerCase())}`;
  return `${lead}, use \`${toolName}\` instead.`;
}

/** A sentence's opening clause, when that is short enough to quote. */
function purposeIn(sentence: string): string | undefined {
  const whole = sentence
    .slice(0, 4 * LONGEST_PURPOSE)
    .replace(PREAMBLE, '')
    .replace(/\s*\([^)]*\)/g, '')
    .replace(/[.!?:。]+$/, '');
  const clause = whole.split(CLAUSE_END)[0] ?? '';
  return CUTS.map((cut) => clause.split(cut)[0] ?? '').find(
    (text) => text !== '' && text === clipped(text, LONGEST_PURPOSE),
  );
}

/** `jira_get_queues` as "get queues", and `ledger_entry_append` as "append ledger entry". */
function purposeNamed({ name }: Tool): string {
  const parts = nameWords(name);
  const at = Math.max(
    0,
    parts.findIndex((part) => VERBS.has(part)),
  );
  return (at === parts.length - 1 ? [parts[at], ...parts.slice(0, at)] : parts.slice(at)).join(' ');
}

/** Sentences for `tool`'s description that send `sibling`'s requests to it, the best worded first. */
export function guidanceSentences(tool: Tool, sibling: Tool): string[] {
  if (successorOf(sibling, [tool])) return [`Use this instead of \`${sibling.name}\`, which is deprecated.`];
  const [opening, ...later] = statedScope(sibling, new Set([tool.name]))
    .sentences.slice(0, 3)
    .map(purposeIn);
  const actions = later.filter(
    (purpose) => purpose && asInfinitivePhrase(purpose) && !ABOUT_THE_RESULT.test(purpose),
  );
  // Where both descriptions say the same, only the name can tell the tools apart.
  const own = statedScope(tool, new Set([sibling.name])).sentences.map(purposeIn);
  const described = [opening, ...actions]
    .filter((purpose) => purpose !== undefined)
    .filter((purpose) => !own.includes(purpose));
  return [
    ...new Set([...described, purposeNamed(sibling)].map((purpose) => referral(purpose, sibling.name))),
  ];
}
