import type { Finding } from '../../review/types.ts';
import { capped, faint, joined, type Block, type Inline } from '../blocks.ts';
import { iconOf, sentence, toolName, wasEdited, type Section } from './context.ts';
import { acceptanceOf, fixOf } from './findings.ts';

export const OVERLAP_RULES = new Set(['overlap', 'near-duplicate', 'sibling-guidance']);

/** The findings about each pair, which a reader sees as one. */
export function byPair(findings: readonly Finding[]): Finding[][] {
  const pairs = new Map<string, Finding[]>();
  for (const finding of findings.filter(({ rule }) => OVERLAP_RULES.has(rule))) {
    const key = JSON.stringify([finding.toolset, ...[finding.tool ?? '', ...finding.related].toSorted()]);
    pairs.set(key, [...(pairs.get(key) ?? []), finding]);
  }
  return [...pairs.values()];
}

function pairBlocks(findings: Finding[], section: Section): Block[] {
  const { room, toolset } = section;
  const first = findings[0] as Finding;
  const named = (name: string): Inline =>
    joined([toolName(name, section), !wasEdited(name, toolset) && faint('(not edited)')], ' ');
  const guidance = findings.find(({ rule }) => rule === 'sibling-guidance');
  const reasons = findings.filter((finding) => finding !== guidance || findings.length === 1);
  const tested = findings.map((finding) => fixOf(finding, room)).find(Boolean);
  const next = acceptanceOf(first, room) ?? tested ?? sentence((guidance ?? first).remedy, room);
  const rules = faint(`(${findings.map(({ rule }) => rule).join(', ')})`);
  return [
    {
      paragraph: [
        `${iconOf(first)} `,
        joined([first.tool ?? '', ...first.related].map(named), ' and '),
        ' ',
        rules,
      ],
    },
    { list: [...reasons.map(({ message }) => sentence(message, room)), next] },
  ];
}

export function overlapBlocks(findings: readonly Finding[], section: Section): Block[] {
  const resolved = section.toolset.overlaps.filter(
    ({ state, head }) => state === 'resolved' && head !== null,
  );
  return [
    ...capped(byPair(findings), section.room, (shown) => shown.flatMap((pair) => pairBlocks(pair, section))),
    ...capped(resolved, { ...section.room, rows: Math.min(5, section.room.rows) }, (shown) => [
      {
        list: shown.map(({ tools }) => [
          '✅ ',
          joined(
            tools.map((name) => toolName(name, section)),
            ' and ',
          ),
          ' no longer overlap.',
        ]),
      },
    ]),
  ];
}
