// Which findings stay in sight, apart from those about cases and probes. Folding changes only what is read first.
import { groupBy } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { counted } from '../../model/text/phrases.ts';
import { blocks, isQuiet } from '../../model/verdict.ts';
import { capped, folded, type Block, type ListItem } from '../blocks.ts';
import {
  isAboutCase,
  isAboutOverlap,
  isAboutProbes,
  isAboutReading,
  type Audience,
  type SectionContext,
} from './context.ts';
import { findingItems } from './findings.ts';
import { byPair, isGuess, pairItem, resolvedItems } from './overlaps.ts';

/** The most lines for one rule. */
const IN_SIGHT = { blocking: 8, warnings: 3 };

function isNote({ severity }: Finding): boolean {
  return severity === 'note';
}

/** Where a finding, or a pair's findings, are shown. The headline counts all but the notes. */
type Shelf = 'sight' | 'unread' | 'overlap' | 'other' | 'notes';

function shelfOf(findings: readonly Finding[], { review, toolset }: SectionContext): Shelf {
  const [first] = findings as [Finding];
  if (findings.every((finding) => isQuiet(finding, review))) return 'other';
  if (first.section === 'top') return 'sight';
  if (findings.every(isNote)) return 'notes';
  if (findings.some((finding) => finding.severity === 'error' || blocks(finding, review))) return 'sight';
  if (isAboutOverlap(first)) return isGuess(findings, toolset) ? 'overlap' : 'sight';
  if (isAboutReading(first)) return 'unread';
  // The list of changes already marks what breaks callers.
  return first.rule === 'breaking-change' && first.state === 'new' && !first.quiet ? 'other' : 'sight';
}

export function faultBlocks(
  section: SectionContext,
  { unfolded }: Audience,
): { open: Block[]; folds: Block[] } {
  const { review, toolset, limits } = section;
  const fresh = section.findings.filter(
    (finding) =>
      finding.state !== 'existing' &&
      !isAboutCase(finding) &&
      !isAboutProbes(finding) &&
      // Without any case, the last line says this once for all tools.
      !(finding.rule === 'routing-uncovered' && isNote(finding) && toolset.cases === 0),
  );
  const singles = groupBy(
    fresh.filter((finding) => !isAboutOverlap(finding)),
    (finding) => shelfOf([finding], section),
  );
  const pairs = groupBy(byPair(fresh), (pair) => shelfOf(pair, section));
  const pairItems = (shelf: Shelf): ListItem[] =>
    pairs.get(shelf)?.map((pair) => pairItem(pair, section)) ?? [];
  const list = (items: ListItem[]): Block[] => capped(items, limits, (shown) => [{ list: shown }]);
  const fold = (
    title: (count: number) => string,
    shelf: Shelf,
    more: Finding[] = [],
    last: ListItem[] = [],
  ): Block[] => {
    const [own, rest] = [
      [...(singles.get(shelf) ?? []), ...more],
      [...pairItems(shelf), ...last],
    ];
    return folded(title(own.length + rest.length), list([...findingItems(own, limits).items, ...rest]));
  };

  const room = (finding: Finding): number =>
    unfolded ? Infinity : blocks(finding, review) ? IN_SIGHT.blocking : IN_SIGHT.warnings;
  const inSight = findingItems(singles.get('sight') ?? [], limits, room);
  return {
    open: [
      ...list([...inSight.items, ...pairItems('sight')]),
      ...fold(() => 'What could not be read, and how to have it reviewed', 'unread'),
    ],
    folds: [
      ...fold((count) => `Overlap (${count})`, 'overlap'),
      ...fold((count) => `Other findings (${count})`, 'other', inSight.rest),
      ...fold((count) => counted(count, 'note'), 'notes', [], resolvedItems(section)),
    ],
  };
}
