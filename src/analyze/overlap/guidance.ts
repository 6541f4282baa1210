import { clipped } from '../../model/text/phrases.ts';
import { spaced } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { successorOf } from './references.ts';
import { scopeOf } from './stated-scope.ts';

const VERBS = new Set(
  `add analyze answer append apply approve archive assign book browse build calculate call cancel capture change
  check clear click close compare compute configure connect convert copy count create delete deploy describe
  disable discover dismiss display download drop edit enable estimate evaluate execute explain export extract fetch
  fill filter find fork generate get give import insert inspect invite issue launch list load lock locate look make
  manage mark merge modify move navigate open pause perform place play post print provide publish pull push query
  read recognize record refund register remove rename reopen reply report request reserve reset resolve restart restore
  retrieve return run save scan schedule search select send set share show start stop store submit subscribe
  summarize switch sync take tell test track transfer translate trigger turn update upload validate verify view
  wait watch write`.split(/\s+/),
);
const PREAMBLE =
  /^\W*(?:use (?:this|it)(?: \w+)? to|(?:this|a) (?:tool|command|function)(?: (?:to|that|will|can))?)\s+/i;
const LONGEST = 100;

/** "Searches" as "search". Undefined when neither the word nor the one after it shows that it is a verb. */
function infinitive(word: string, next: string = ''): string | undefined {
  const lower = word.toLowerCase().replace(/[/,].*/, '');
  const plain = lower.replace(/ies$/, 'y').replace(/(?<=ss|sh|ch|x)es$|(?<![su])s$/, '');
  const takesObject =
    /^(?:an?|the|all|one)$/.test(next) && !/^(?:for|in|on|of|if|when|with|from|given)$|ing$/.test(plain);
  // "Pays money back", but not "Details of an order".
  const thirdPerson =
    /^[A-Z][a-z]+[^sui]s$/.test(word) && !/^(?:|of|for|about|and|on|in|from|by|per|that)$/.test(next);
  return VERBS.has(plain) || takesObject || thirdPerson ? plain : undefined;
}

/** "Creates or updates a file" as "create or update a file". Undefined when it does not start with a verb. */
function action(purpose: string): string | undefined {
  const [first = '', ...rest] = purpose.split(' ');
  const verb = infinitive(first, rest[0]);
  const joined = (word: string, at: number): string | undefined =>
    /^(?:and|or)$/.test(rest[at - 1] ?? '') && (at === 1 || /^(?:an?|the)$/.test(rest[at + 1] ?? ''))
      ? infinitive(word)
      : undefined;
  return verb && [verb, ...rest.map((word, at) => joined(word, at) ?? word)].join(' ');
}

/** A sentence that sends requests for `purpose`, worded as a description or a name words it, to a tool. */
function referral(purpose: string, toolName: string): string {
  const todo = action(purpose);
  const lead = todo
    ? `To ${todo}`
    : `For ${purpose.replace(/^\p{Lu}\p{Ll}* /u, (word) => word.toLowerCase())}`;
  return `${lead}, use \`${toolName}\` instead.`;
}

/** A sentence's opening clause, when that is short enough to quote. */
function purposeIn(sentence: string): string | undefined {
  const whole = sentence
    .slice(0, 4 * LONGEST)
    .replace(PREAMBLE, '')
    .replace(/\s*\([^)]*\)/g, '')
    .replace(/[.!?:。]+$/, '');
  const clause = whole.split(/[;:]\s|\s[—–-]\s/)[0] ?? '';
  const cuts = [
    /$/,
    /,\s|\s(?:using|including|with|by|that|which)\s/,
    /(?<=.{30})\s(?:and|for|from|in|to)\s/,
  ];
  return cuts
    .map((cut) => clause.split(cut)[0] ?? '')
    .find((text) => text !== '' && text === clipped(text, LONGEST));
}

/** `jira_get_queues` as "get queues", and `ledger_entry_append` as "append ledger entry". */
function purposeNamed({ name }: Tool): string {
  const parts = spaced(name).toLowerCase().split(' ');
  const at = Math.max(
    0,
    parts.findIndex((part) => VERBS.has(part)),
  );
  return (at === parts.length - 1 ? [parts[at], ...parts.slice(0, at)] : parts.slice(at)).join(' ');
}

/** Sentences for `tool`'s description that send `sibling`'s requests to it, the best worded first. */
export function guidanceSentences(tool: Tool, sibling: Tool): string[] {
  if (successorOf(sibling, [tool])) return [`Use this instead of \`${sibling.name}\`, which is deprecated.`];
  const [opening, ...later] = scopeOf(sibling, new Set([tool.name]))
    .sentences.slice(0, 3)
    .map(purposeIn);
  const actions = later.filter(
    (purpose) => purpose && action(purpose) && !/^(?:returns?|provides?|raises|args)\b/i.test(purpose),
  );
  // Where both descriptions say the same, only the name can tell the tools apart.
  const own = scopeOf(tool, new Set([sibling.name])).sentences.map(purposeIn);
  const described = [opening, ...actions]
    .filter((purpose) => purpose !== undefined)
    .filter((purpose) => !own.includes(purpose));
  return [
    ...new Set([...described, purposeNamed(sibling)].map((purpose) => referral(purpose, sibling.name))),
  ];
}
