import type { Evidence } from '../../../model/evidence.ts';
import type { Overlap } from '../../../model/overlap.ts';
import { listed } from '../../../model/text/phrases.ts';
import type { Tool } from '../../../model/tool.ts';
import { namesTool, successorOf } from '../../overlap/references.ts';
import { baseToolsByHeadName } from '../base-tools.ts';
import { quoted } from '../routing/results.ts';
import type { RuleReport, Rule } from '../types.ts';
import { areConfusable, nowClaims } from './confusable.ts';

export const MOST_REPORTED_PAIRS = 5;
const LEAST_CHANGED_FIRST = ['edited', 'renamed', 'added'];

export function isCloser({ state }: Overlap): boolean {
  return state === 'new' || state === 'worse';
}

/** How much the pull request changed a tool. With no base, as in `lint`, every tool is added. */
function changeTo(name: string, { changes }: Evidence): number {
  return LEAST_CHANGED_FIRST.indexOf(changes.find(({ tool }) => tool === name)?.kind ?? '');
}

/** Whether a request could really go to either tool, and the author has not yet said where the line is. */
function needsAttention({ tools, state, nearCase }: Overlap, evidence: Evidence): boolean {
  const { head } = evidence;
  const [first, second] = head.tools.filter(({ name }) => tools.includes(name));
  if (nearCase || !first || !second) return true;
  const bothWays = [
    [first, second],
    [second, first],
  ] as const;
  const isSettled = bothWays.some(([tool, other]) => {
    const successor = successorOf(tool, head.tools);
    const isNewer = changeTo(tool.name, evidence) >= changeTo(other.name, evidence);
    const isRetiredForAThird = successor !== undefined && successor !== other.name;
    return (isNewer && namesTool(tool.description, other.name)) || isRetiredForAThird;
  });
  if (isSettled) return false;
  if (areConfusable(first, second)) return true;
  if (state !== 'worse') return false;
  const earlier = baseToolsByHeadName(evidence);
  // Words that both tools gain at once are a house style, so the other is taken as it was.
  const asItWas = (tool: Tool): Tool => earlier.get(tool.name) ?? tool;
  return bothWays.some(([tool, other]) => nowClaims(tool, asItWas(tool), asItWas(other)));
}

/** Both were reworded in one style, and their names and openings still tell them apart. */
function areRewrittenAlike({ tools, nearCase }: Overlap, { head, changes }: Evidence): boolean {
  const [first, second] = head.tools.filter(({ name }) => tools.includes(name));
  const reworded = changes.filter(({ tool, description }) => description && tools.includes(tool));
  return !nearCase && reworded.length === 2 && !!first && !!second && !areConfusable(first, second);
}

/** A pair's finding is placed on the tool that the pull request changed more. */
export function aboutPair(
  pair: Overlap,
  evidence: Evidence,
): Pick<RuleReport, 'tool' | 'related' | 'path' | 'key' | 'severity' | 'quiet'> {
  const [first, second] = pair.tools;
  const [tool, partner] =
    changeTo(second, evidence) > changeTo(first, evidence) ? [second, first] : [first, second];
  const severity = needsAttention(pair, evidence) ? undefined : 'note';
  return {
    tool,
    related: [partner],
    path: ['description'],
    key: partner,
    severity,
    quiet: areRewrittenAlike(pair, evidence),
  };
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
      'Two tools are easy to confuse, and the pair is new or closer than on the base. It is a note unless one request could go to either. At most five pairs of each severity are reported.',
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
        remedy: 'Say in each description which requests are for the other tool.',
      })),
};
