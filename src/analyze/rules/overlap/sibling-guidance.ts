import { isEntry } from '../../../model/entry.ts';
import type { Evidence, ToolsetSide } from '../../../model/evidence.ts';
import type { Overlap } from '../../../model/overlap.ts';
import { listed } from '../../../model/text/phrases.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { descriptionOnBase } from '../../overlap/cut.ts';
import { namesTool } from '../../overlap/references.ts';
import { mayReferTo } from '../../overlap/screen.ts';
import { quotation, toolPassages } from '../prose/passages.ts';
import { restorationIn } from '../prose/replacement.ts';
import type { Rule, RuleReport } from '../types.ts';
import { claimsOnAdded, type Claim } from './claimed.ts';
import { lostGuidance, type LostGuidance } from './lost-guidance.ts';
import { aboutPair, isCloser, MOST_REPORTED_PAIRS } from './overlap.ts';

/** A cut this long, or an edit to this many descriptions, is a rewrite in which no sentence is missed by itself. */
const REWRITE = { characters: 1500, descriptions: 20 };

/** The pair's tools that, on a side, have a description which names the other. */
function guiding({ tools }: Overlap, side: ToolsetSide): string[] {
  return tools.filter((tool) => {
    const description = side.tools.find(({ name }) => name === tool)?.description ?? '';
    return tools.some((sibling) => sibling !== tool && namesTool(description, sibling));
  });
}

function remedyFor(silent: string[], { tools, sentences }: Overlap, head: ToolsetSide): string {
  const advice = silent.map((name) => {
    const suggested = sentences.find(({ tool }) => tool === name)?.sentence;
    if (suggested) return `Untested suggestion: Add to \`${name}\`: "${suggested}"`;
    const sibling = head.tools.find((tool) => tool.name !== name && tools.includes(tool.name));
    return sibling && mayReferTo(sibling)
      ? `Say in \`${name}\` what sets \`${sibling.name}\` apart.`
      : `Say in \`${name}\` what it is not for.`;
  });
  return advice.join(' ');
}

function stoppedSaying({ tool, siblings, sentences }: LostGuidance, evidence: Evidence): RuleReport {
  const [description] = toolPassages(tool);
  const cut = descriptionOnBase(tool, evidence).length - tool.description.length;
  return {
    severity: 'warning',
    apart: true,
    quiet:
      cut > REWRITE.characters ||
      evidence.changes.filter((change) => change.description).length >= REWRITE.descriptions,
    message: `\`${tool.name}\` said when to use ${listed(siblings)}, and has stopped saying it: ${quotation(sentences)}`,
    remedy: 'Put the sentence back, or say it once in the instructions.',
    replacement:
      description && restorationIn(description, sentencesOf(sentences), descriptionOnBase(tool, evidence)),
  };
}

function stillClaims({ tool, added, sentence }: Claim): RuleReport {
  return {
    tool: tool.name,
    related: [added.name],
    path: ['description'],
    key: `claims ${added.name}`,
    apart: true,
    message: `\`${tool.name}\` still asks for the requests that the new \`${added.name}\` is for: ${quotation(sentence)}`,
    remedy: 'Take those words out, or send such requests to the new tool.',
  };
}

/** A pair that overlaps has one report, as grave as the overlap unless guidance was lost. */
function pairReports(pair: Overlap, losses: readonly LostGuidance[], evidence: Evidence): RuleReport[] {
  const { base, head } = evidence;
  const silent = pair.tools.filter((name) => !guiding(pair, head).includes(name));
  const loss = losses.find(({ tool, siblings }) =>
    pair.tools.every((name) => name === tool.name || siblings.includes(name)),
  );
  if (loss) {
    const siblings = pair.tools.filter((name) => name !== loss.tool.name);
    return [{ ...aboutPair(pair, evidence), ...stoppedSaying({ ...loss, siblings }, evidence) }];
  }
  if (!isCloser(pair) && !guiding(pair, base).some((name) => silent.includes(name))) return [];
  return [
    {
      ...aboutPair(pair, evidence),
      ...(head.tools.every(isEntry) && { severity: 'note' }),
      message:
        silent.length > 1
          ? `Neither ${listed(pair.tools, 'nor')} says when to use the other.`
          : `${listed(pair.tools)} overlap, and \`${silent[0]}\` does not say when to use the other.`,
      remedy: remedyFor(silent, pair, head),
    },
  ];
}

export const siblingGuidance: Rule = {
  id: 'sibling-guidance',
  severity: 'warning',
  most: MOST_REPORTED_PAIRS,
  ignoredWith: 'overlap',
  section: 'overlap',
  doc: {
    summary:
      'A description has stopped saying when to use another tool, or still invites the requests that an added tool is named for. Or two tools overlap and one does not say it, which is as grave as their `overlap`, and only a note for skills and subagents.',
    why: 'A model has to guess where one tool ends and the other starts.',
    fix: 'Add a sentence that names the sibling.',
    example: { bad: 'Find an order.', good: 'Find an order. For where a parcel is, use `track_shipment`.' },
  },
  compare: (evidence) => {
    const losses = lostGuidance(evidence);
    const pairs = evidence.overlaps.filter((pair) => pair.flagged && !pair.guided);
    const isFlagged = (...names: string[]): boolean =>
      pairs.some(({ tools }) => names.every((name) => tools.includes(name)));
    const apart = losses.flatMap((loss): RuleReport[] => {
      const siblings = loss.siblings.filter((sibling) => !isFlagged(loss.tool.name, sibling));
      if (siblings.length === 0) return [];
      const about = {
        tool: loss.tool.name,
        related: siblings,
        path: ['description'],
        key: siblings.join(' '),
      };
      return [{ ...about, ...stoppedSaying({ ...loss, siblings }, evidence) }];
    });
    return [
      ...apart,
      ...claimsOnAdded(evidence).map(stillClaims),
      ...pairs.flatMap((pair) => pairReports(pair, losses, evidence)),
    ];
  },
};
