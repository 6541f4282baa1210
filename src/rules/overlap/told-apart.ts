import { terms } from '../../overlap/words.ts';
import { nameWords, verbOf } from '../../toolset/actions.ts';
import type { Tool } from '../../toolset/types.ts';

/** The words of a name, with `get`, `fetch` and `find` as one. A list is another job than a lookup. */
function conceptsOf({ name }: Tool): Set<string> {
  const concepts = nameWords(name).flatMap((word) => {
    const action = verbOf(word)?.action;
    return action && word !== 'list' ? [`(${action})`] : terms(word);
  });
  return new Set(concepts);
}

/**
 * Whether two tools are parallel, as `list_users` and `list_groups` are: their names have a part in common and each
 * has a part of its own, which the other's description does not claim too. A name inside another (`click` and
 * `click_at`), or names with nothing in common, leave the choice to the descriptions.
 */
export function namesTellApart(first: Tool, second: Tool): boolean {
  const [one, other] = [conceptsOf(first), conceptsOf(second)];
  const [own, theirs] = [
    [...one].filter((word) => !other.has(word)),
    [...other].filter((word) => !one.has(word)),
  ];
  if (own.length === 0 || theirs.length === 0 || own.length === one.size) return false;
  const opening = ({ description }: Tool): Set<string> =>
    new Set(terms(description.slice(0, 200).toLowerCase()));
  const [said, alsoSaid] = [opening(first), opening(second)];
  const separates = (words: string[], mine: Set<string>, others: Set<string>): boolean =>
    words.some((word) => word.startsWith('(') || (mine.has(word) && !others.has(word)));
  return separates(own, said, alsoSaid) || separates(theirs, alsoSaid, said);
}
