import { jaccard, terms } from '../overlap/words.ts';
import { descriptionOf } from '../schema/forms.ts';
import { parametersOf } from '../schema/walk.ts';
import { nameWords, verbOf, type Action } from '../toolset/actions.ts';
import type { Tool } from '../toolset/types.ts';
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
export const RENAME_BAR: Bar = { threshold: 0.5, margin: 0.02 };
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

/** Jaccard, but a text that was only added to keeps most of its score. */
function kept(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  const share = jaccard(one, other);
  const shared = (share * (one.size + other.size)) / (1 + share);
  return Math.max(share, (shared / Math.max(1, Math.min(one.size, other.size))) ** 2 * 0.8);
}

function similarity(base: Profile, head: Profile): number {
  const description = kept(base.description, head.description);
  const opposed = base.action && head.action && base.action !== head.action;
  if (opposed && description < 1) return 0;
  const parts = [
    { weight: 0.2, score: jaccard(base.name, head.name), present: true },
    { weight: 0.55, score: description, present: base.description.size + head.description.size > 0 },
    {
      weight: 0.25,
      score: Math.max(jaccard(base.keys, head.keys), kept(base.notes, head.notes) * 0.8),
      present: base.keys.size + head.keys.size > 0,
    },
  ].filter(({ present }) => present);
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  return parts.reduce((sum, { weight, score }) => sum + (weight / total) * score, 0);
}

export function renameScore(base: Tool, head: Tool): number {
  return similarity(profileOf(base), profileOf(head));
}

/** The new name of each removed tool that lives on as an added one. */
export function detectRenames(removed: readonly Tool[], added: readonly Tool[]): Map<string, string> {
  if (removed.length === 0 || added.length === 0) return new Map();
  const matches = clearMatches(removed.map(profileOf), added.map(profileOf), similarity, RENAME_BAR);
  // A tool that gains a `method` as others go has taken over from several, however like one of them it is.
  const merging = removed.length > added.length;
  return new Map(
    matches
      .filter(([base, head]) => !(merging && head.dispatches && !base.dispatches))
      .map(([base, head]) => [base.tool.name, head.tool.name]),
  );
}
