import type { Overlap } from '../../overlap/types.ts';
import type { Evidence } from '../../review/evidence.ts';
import { listed } from '../../text/phrases.ts';
import { quoted } from '../routing/results.ts';
import type { Report, Rule } from '../types.ts';

export const MOST_PAIRS = 5;

export function isCloser({ state }: Overlap): boolean {
  return state === 'new' || state === 'worse';
}

/** A pair's finding stands on the tool that the pull request changed. */
export function aboutPair(
  { tools: [first, second] }: Overlap,
  { changes }: Evidence,
): Pick<Report, 'tool' | 'related' | 'path' | 'key'> {
  const weight = (name: string): number =>
    ['edited', 'renamed', 'added'].indexOf(changes.find(({ tool }) => tool === name)?.kind ?? '');
  const [tool, partner] = weight(second) > weight(first) ? [second, first] : [first, second];
  return { tool, related: [partner], path: ['description'], key: partner };
}

function reasons({ phrases, nearCase }: Overlap): string {
  const shared = phrases.length > 0 ? ` Both say ${phrases.slice(0, 3).map(quoted).join(', ')}.` : '';
  if (!nearCase) return shared;
  return `${shared} ${quoted(nearCase.message)}, a case of \`${nearCase.expect}\`, ${nearCase.taken ? 'goes' : 'nearly goes'} to the other.`;
}

export const overlap: Rule = {
  id: 'overlap',
  severity: 'warning',
  most: MOST_PAIRS,
  doc: {
    summary:
      'Two tools are easy to confuse, and the pair is new or closer than on the base. At most five pairs are reported.',
    why: 'Requests for one go to the other, even when that one was not edited.',
    fix: 'Say in each description what sets it apart, and when to use the other.',
  },
  compare: (evidence) =>
    evidence.overlaps
      .filter((pair) => pair.flagged && !pair.guided)
      .map((pair) => ({
        ...aboutPair(pair, evidence),
        existing: !isCloser(pair),
        message: `${listed(pair.tools)} are ${pair.state === 'worse' ? 'now easier' : 'easy'} to confuse.${reasons(pair)}`,
        remedy: 'Say in each description what sets it apart.',
      })),
};
