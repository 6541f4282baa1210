import { verbOf, type Action } from '../../../model/text/verbs.ts';
import { nameWords, terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';

/**
 * A name's subject comes before these. `to` and `from` are left out, since the subject of
 * `add_user_to_group` is the group.
 */
const PREPOSITION = /^(?:with|by|at|as)$/;
/** Words that qualify a subject and are none: `archived`, `raw`, `v2`. */
const QUALIFIER = /^(?:\w+ed|async|sync|raw|all|many|v?\d+|\w{1,2})$/;
const OPENING_LENGTH = 200;

interface NameMeaning {
  /** The actions of its verbs, so that `get`, `fetch` and `find` are one. */
  actions: Set<Action>;
  /** Its other words. `list` is among them, since listing is another job than looking up. */
  stems: Set<string>;
  /** What it acts on: `policy` in `get_user_policy`, `directory` in `list_directory_with_sizes`. */
  subject: string | undefined;
}

function meaningOf(tool: Tool): NameMeaning {
  const words = nameWords(tool.name);
  const actionOf = (word: string): Action | undefined => (word === 'list' ? undefined : verbOf(word)?.action);
  const actions = new Set(words.flatMap((word) => actionOf(word) ?? []));
  const stems = new Set(words.flatMap((word) => (actionOf(word) ? [] : terms(word))));
  const clause = words.findIndex((word) => PREPOSITION.test(word));
  const subject = words
    .slice(0, clause < 0 ? undefined : clause)
    .findLast((word) => !verbOf(word) && !QUALIFIER.test(word));
  return { actions, stems, subject: terms(subject ?? '')[0] };
}

/** What one tool's name has beside the other's. */
function compareNames(tool: Tool, other: Tool): { shared: boolean; own: boolean; confirmed: boolean } {
  const [mine, theirs] = [meaningOf(tool), meaningOf(other)];
  const ownActions = [...mine.actions].filter((action) => !theirs.actions.has(action));
  const ownStems = [...mine.stems].filter((stem) => !theirs.stems.has(stem));
  const opensWith = ({ description }: Tool, stem: string): boolean =>
    terms(description.slice(0, OPENING_LENGTH).toLowerCase()).includes(stem);
  return {
    shared: ownActions.length < mine.actions.size || ownStems.length < mine.stems.size,
    own: ownActions.length + ownStems.length > 0,
    // An action needs no support. Any other word must be in this description's opening and not in the other's.
    confirmed:
      ownActions.length > 0 || ownStems.some((stem) => opensWith(tool, stem) && !opensWith(other, stem)),
  };
}

/**
 * Whether two tools are parallel, as `list_users` and `list_groups` are: their names have a part in common, and
 * either their subjects differ or the descriptions confirm the part that does. A name that only qualifies
 * another (`click` and `click_at`), or names with nothing in common, leave the choice open.
 */
export function namesTellApart(first: Tool, second: Tool): boolean {
  const [one, other] = [compareNames(first, second), compareNames(second, first)];
  if (!one.shared) return false;
  if (meaningOf(first).subject !== meaningOf(second).subject) return true;
  return one.own && other.own && (one.confirmed || other.confirmed);
}
