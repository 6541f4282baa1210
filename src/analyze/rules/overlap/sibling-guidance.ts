import type { ToolsetSide } from '../../../model/evidence.ts';
import type { Overlap } from '../../../model/overlap.ts';
import { listed } from '../../../model/text/phrases.ts';
import { namesTool } from '../../overlap/references.ts';
import type { Rule } from '../types.ts';
import { aboutPair, isCloser, MOST_REPORTED_PAIRS, pairsOf } from './overlap.ts';

function lostGuidance({ tools, sentences }: Overlap, base: ToolsetSide): boolean {
  return sentences.some(({ tool }) => {
    const before = base.tools.find(({ name }) => name === tool)?.description ?? '';
    return tools.some((sibling) => sibling !== tool && namesTool(before, sibling));
  });
}

export const siblingGuidance: Rule = {
  id: 'sibling-guidance',
  severity: 'warning',
  most: MOST_REPORTED_PAIRS,
  ignoredWith: 'overlap',
  section: 'overlap',
  doc: {
    summary:
      'Two tools overlap, and a description does not say when to use the other, or has stopped saying it.',
    why: 'A model has to guess where one tool ends and the other starts.',
    fix: 'Add a sentence that names the sibling.',
    example: { bad: 'Find an order.', good: 'Find an order. For where a parcel is, use `track_shipment`.' },
  },
  compare: (evidence) =>
    pairsOf(evidence)
      .filter((pair) => pair.flagged && !pair.guided && pair.sentences.length > 0)
      .filter((pair) => isCloser(pair) || lostGuidance(pair, evidence.base))
      .map((pair) => ({
        ...aboutPair(pair, evidence),
        message:
          pair.sentences.length > 1
            ? `Neither ${listed(pair.tools, 'nor')} says when to use the other.`
            : `${listed(pair.tools)} overlap, and \`${pair.sentences[0]?.tool}\` does not say when to use the other.`,
        remedy: pair.sentences.map(({ tool, sentence }) => `Add to \`${tool}\`: "${sentence}"`).join(' '),
      })),
};
