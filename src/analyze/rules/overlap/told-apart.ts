import { verbOf } from '../../../model/text/verbs.ts';
import { nameWords, terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';

/** What follows these says how. What follows `to` or `from`, as in `add_user_to_group`, is what changes. */
const PREPOSITION = /^(?:with|by|at|as)$/;
const QUALIFIER = /^(?:\w+ed|async|sync|raw|all|many|v?\d+|\w{1,2})$/;

interface Name {
  /** Its words, with `get`, `fetch` and `find` as one. A list is another job than a lookup. */
  concepts: Set<string>;
  /** What it acts on: `policy` in `get_user_policy`, `directory` in `list_directory_with_sizes`. */
  subject: string | undefined;
}

function nameOf(tool: Tool): Name {
  const words = nameWords(tool.name);
  const concepts = words.flatMap((word) => {
    const action = verbOf(word)?.action;
    return action && word !== 'list' ? [`(${action})`] : terms(word);
  });
  const clause = words.findIndex((word) => PREPOSITION.test(word));
  const subject = words
    .slice(0, clause < 0 ? undefined : clause)
    .findLast((word) => !verbOf(word) && !QUALIFIER.test(word));
  return { concepts: new Set(concepts), subject: terms(subject ?? '')[0] };
}

/**
 * Whether two tools are parallel, as `list_users` and `list_groups` are: their names have a part in common, and
 * either their subjects differ or the descriptions bear out the part that does. A name that only qualifies another (`click` and `click_at`), or
 * names with nothing in common, leave the choice open.
 */
export function namesTellApart(first: Tool, second: Tool): boolean {
  const [one, other] = [nameOf(first), nameOf(second)];
  const own = [...one.concepts].filter((word) => !other.concepts.has(word));
  const theirs = [...other.concepts].filter((word) => !one.concepts.has(word));
  if (own.length === one.concepts.size) return false;
  if (one.subject !== other.subject) return true;
  if (own.length === 0 || theirs.length === 0) return false;
  const opening = ({ description }: Tool): Set<string> =>
    new Set(terms(description.slice(0, 200).toLowerCase()));
  const [said, alsoSaid] = [opening(first), opening(second)];
  const separates = (words: string[], mine: Set<string>, others: Set<string>): boolean =>
    words.some((word) => word.startsWith('(') || (mine.has(word) && !others.has(word)));
  return separates(own, said, alsoSaid) || separates(theirs, alsoSaid, said);
}
