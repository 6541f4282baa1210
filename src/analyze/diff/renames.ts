import { descriptionOf } from '../../model/schema/forms.ts';
import { parametersOf } from '../../model/schema/walk.ts';
import { verbOf, type Action } from '../../model/text/verbs.ts';
import { nameWords, terms } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { clearMatches, type Bar } from './matching.ts';

interface Profile {
  tool: Tool;
  action: Action | undefined;
  name: Set<string>;
  description: Set<string>;
  keys: Set<string>;
  /** What the parameters' descriptions say, which outlasts a change of their names. */
  notes: Set<string>;
  /** It has a parameter that chooses among several jobs. */
  dispatches: boolean;
}

// Set on real changes: `bench/pairs.ts` prints the scores on either side of it.
export const RENAME_THRESHOLD: Bar = { threshold: 0.48, margin: 0.02 };
const SELECTOR = /^(method|action|operation|op|command|mode|kind|type|resource)(_?type)?$/i;

function profileOf(tool: Tool): Profile {
  const parameters = parametersOf(tool.inputSchema);
  return {
    tool,
    action: verbOf(tool.name)?.action,
    name: new Set(terms(tool.name)),
    description: new Set(terms(tool.description)),
    keys: new Set(parameters.map(({ name }) => nameWords(name).join(''))),
    notes: new Set(parameters.flatMap(({ forms }) => terms(descriptionOf(forms)))),
    dispatches: parameters.some(({ name, required }) => required && SELECTOR.test(name)),
  };
}

type Part = 'name' | 'description' | 'keys' | 'notes';

/** Scores two tools from 0 to 1. What many of the `known` tools say, such as a docstring's headings, counts less. */
function scorer(known: readonly Tool[]): (base: Profile, head: Profile) => number {
  const users = new Map<string, number>();
  for (const { name, description, keys, notes } of known.map(profileOf)) {
    for (const term of new Set([...name, ...description, ...keys, ...notes]))
      users.set(term, (users.get(term) ?? 0) + 1);
  }
  const weigh = (own: Iterable<string>): number =>
    [...own].reduce((sum, term) => sum + 1 / (users.get(term) ?? 1), 0);
  return (base, head) => {
    const shared = (part: Part): number => {
      const common = weigh([...base[part]].filter((term) => head[part].has(term)));
      if (common === 0) return 0;
      const [before, after] = [weigh(base[part]), weigh(head[part])];
      // A text that was only added to keeps most of its score.
      const extended = part === 'description' ? 0.8 * (common / before) ** 2 : 0;
      return Math.max((2 * common) / (before + after), extended);
    };
    const description = shared('description');
    const opposed = base.action && head.action && base.action !== head.action && description < 0.99;
    const has = (part: Part): number => Math.min(1, base[part].size + head[part].size);
    const [words, parameters] = [0.55 * has('description'), 0.25 * has('keys')];
    const total =
      0.2 * shared('name') + words * description + parameters * Math.max(shared('keys'), shared('notes'));
    return (opposed ? 0.5 : 1) * (total / (0.2 + words + parameters));
  };
}

export function renameScores(known: readonly Tool[]): (base: Tool, head: Tool) => number {
  const score = scorer(known);
  return (base, head) => score(profileOf(base), profileOf(head));
}

/** The new name of each removed tool that lives on as an added one. `known` is all the tools of the base. */
export function detectRenames(
  removed: readonly Tool[],
  added: readonly Tool[],
  known: readonly Tool[],
): Map<string, string> {
  if (removed.length === 0 || added.length === 0) return new Map();
  const matches = clearMatches(removed.map(profileOf), added.map(profileOf), scorer(known), RENAME_THRESHOLD);
  // A tool that gains a `method` as others go has taken over from several, however like one of them it is.
  const merging = removed.length > added.length;
  return new Map(
    matches
      .filter(([base, head]) => !(merging && head.dispatches && !base.dispatches))
      .map(([base, head]) => [base.tool.name, head.tool.name]),
  );
}
