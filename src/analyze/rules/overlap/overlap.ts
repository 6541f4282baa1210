import type { Evidence } from '../../../model/evidence.ts';
import type { Overlap } from '../../../model/overlap.ts';
import { listed } from '../../../model/text/phrases.ts';
import { successorOf } from '../../overlap/references.ts';
import { quoted } from '../routing/results.ts';
import type { RuleReport, Rule } from '../types.ts';
import { namesTellApart } from './told-apart.ts';

export const MOST_REPORTED_PAIRS = 5;
const LEAST_CHANGED_FIRST = ['edited', 'renamed', 'added'];

export function isCloser({ state }: Overlap): boolean {
  return state === 'new' || state === 'worse';
}

/** With no base, as in `lint`, a pair is only a note if its names tell it apart or one tool is deprecated. */
function isOnlyANote({ tools, nearCase }: Overlap, { base, head }: Evidence): boolean {
  if (base.tools.length > 0 || nearCase?.taken) return false;
  const [first, second] = head.tools.filter(({ name }) => tools.includes(name));
  if (!first || !second || first.description === second.description) return false;
  const retired = [first, second].some((tool) => successorOf(tool, head.tools) !== undefined);
  return retired || namesTellApart(first, second);
}

/** The pairs, most confusable first, except that warnings come before notes. */
export function pairsOf(evidence: Evidence): Overlap[] {
  const notes = new Set(evidence.overlaps.filter((pair) => pair.flagged && isOnlyANote(pair, evidence)));
  return [...evidence.overlaps.filter((pair) => !notes.has(pair)), ...notes];
}

/** A pair's finding is placed on the tool that the pull request changed more. */
export function aboutPair(
  pair: Overlap,
  evidence: Evidence,
): Pick<RuleReport, 'tool' | 'related' | 'path' | 'key' | 'severity'> {
  const [first, second] = pair.tools;
  const weight = (name: string): number =>
    LEAST_CHANGED_FIRST.indexOf(evidence.changes.find(({ tool }) => tool === name)?.kind ?? '');
  const [tool, partner] = weight(second) > weight(first) ? [second, first] : [first, second];
  const severity = isOnlyANote(pair, evidence) ? 'note' : undefined;
  return { tool, related: [partner], path: ['description'], key: partner, severity };
}

function reasons({ phrases, nearCase }: Overlap): string {
  const shared = phrases.length > 0 ? ` Both say ${phrases.slice(0, 3).map(quoted).join(', ')}.` : '';
  if (!nearCase) return shared;
  return `${shared} ${quoted(nearCase.message)}, a case of \`${nearCase.expect}\`, ${nearCase.taken ? 'goes' : 'nearly goes'} to the other.`;
}

export const overlap: Rule = {
  id: 'overlap',
  severity: 'warning',
  most: MOST_REPORTED_PAIRS,
  section: 'overlap',
  doc: {
    summary:
      'Two tools are easy to confuse, and the pair is new or closer than on the base. At most five pairs are reported. In `lint`, a pair that its names tell apart is a note.',
    why: 'Requests for one go to the other, even when that one was not edited.',
    fix: 'Say in each description what sets it apart, and when to use the other.',
  },
  compare: (evidence) =>
    pairsOf(evidence)
      .filter((pair) => pair.flagged && !pair.guided)
      .map((pair) => ({
        ...aboutPair(pair, evidence),
        existing: !isCloser(pair),
        message: `${listed(pair.tools)} are ${pair.state === 'worse' ? 'now easier' : 'easy'} to confuse.${reasons(pair)}`,
        remedy: 'Say in each description what sets it apart.',
      })),
};
