import { clipped } from '../text/phrases.ts';
import type { Tool } from '../toolset/types.ts';
import { successorOf } from './references.ts';
import { scopeOf } from './scope.ts';
import { spaced, terms } from './words.ts';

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
  return VERBS.has(plain) || takesObject ? plain : undefined;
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
  if (successorOf(sibling, [tool])) return [`Use this instead of \`${sibling.name}\`, which is deprecated.`];
  const own = new Set(terms(`${tool.name} ${tool.description}`));
  const [opening, ...later] = scopeOf(sibling, new Set([tool.name]))
    .sentences.slice(0, 3)
    .map(purposeIn);
  const actions = later.filter(
    (purpose) => purpose && action(purpose) && !/^(?:returns?|provides?)\b/i.test(purpose),
  );
  const purposes = [opening, ...actions, spaced(sibling.name).toLowerCase()].filter(
    (purpose) => purpose !== undefined,
  );
  const telling = purposes.filter((purpose) => terms(purpose).some((term) => !own.has(term)));
  // Where the descriptions say the same, only the name can tell the tools apart.
  return [
    ...new Set(
      (telling.length > 0 ? telling : purposes.slice(-1)).map((purpose) => referral(purpose, sibling.name)),
    ),
  ];
}
