import type { Change, Detail } from '../../../model/change.ts';
import type { Announcement, ToolsetSide } from '../../../model/evidence.ts';
import { locate } from '../../../model/locate.ts';
import { saysDeprecated } from '../../diff/deprecation.ts';
import { surelyBreaks } from '../../diff/reach.ts';
import type { RuleReport, Rule } from '../types.ts';
import { announcementOf } from './announced.ts';

const MOST_SHOWN = 4;

function removalReport({ tool, into }: Change, base: ToolsetSide): RuleReport {
  const old = base.tools.find(({ name }) => name === tool);
  return {
    tool,
    key: 'removed',
    place: old && locate(old),
    message: `\`${tool}\` is ${into ? `merged into \`${into}\`` : 'removed'}. Prompts, allow-lists and clients that name it will fail.`,
    ...(saysDeprecated(old?.description)
      ? { quiet: true, remedy: 'It was already deprecated, which announced the removal.' }
      : { remedy: 'Keep it for a release, marked as deprecated, or announce the removal.' }),
  };
}

function breakPhrase({ parameter, summary }: Detail): string {
  return parameter ? `\`${parameter}\` ${summary}` : summary;
}

/** A list's items get their first type, which mostly writes down what the tool always needed. */
function typesItems({ kind, path, parameter, base }: Detail): boolean {
  return (
    kind === 'type-changed' && path[0] === 'inputSchema' && base === 'any' && !!parameter?.endsWith('[]')
  );
}

function editReport({ tool, from, details, breakKey }: Change): RuleReport {
  const breaking = details.filter((detail) => detail.breaking && detail.movedFrom === undefined);
  // Variants of a tool often break alike.
  const phrases = [...new Set(breaking.map(breakPhrase))];
  const more = phrases.length > MOST_SHOWN ? `; and ${phrases.length - MOST_SHOWN} more` : '';
  const breaks = `${phrases.slice(0, MOST_SHOWN).join('; ')}${more}`;
  // The key lists the breaks, so that accepting this finding does not accept a later break too.
  const identity = { tool, related: from ? [from] : [], key: breakKey };
  if (breaking.every(typesItems))
    return {
      ...identity,
      severity: 'note',
      message: `\`${tool}\` now says what its lists hold: ${breaks}.`,
      remedy: 'If it took other items before, keep taking them or announce the break.',
    };
  if (!breaking.some(surelyBreaks))
    return {
      ...identity,
      quiet: true,
      message: `\`${tool}\` may break its callers: ${breaks}.`,
      remedy: 'If callers rely on what it allowed before, announce the break.',
    };
  return {
    ...identity,
    message: `\`${tool}\` breaks its callers: ${breaks}.`,
    remedy: 'Accept the old form too for a release, or announce the break.',
  };
}

function announced(change: Change, announcements: readonly Announcement[]): Partial<RuleReport> {
  const found = announcementOf(change, announcements);
  if (!found) return {};
  return { quiet: true, remedy: `${found.file ? `\`${found.file}\`` : 'A commit message'} announces it.` };
}

export const breakingChange: Rule = {
  id: 'breaking-change',
  severity: 'warning',
  doc: {
    summary:
      'A tool is removed or renamed, its input accepts less, or its output promises less. The comment warns only of a sure break that the pull request does not announce.',
    why: 'Saved prompts, allow-lists, scripts and conversations under way still use the old form.',
    fix: 'Keep the old form for a release, marked as deprecated, or name the break in the changelog or a commit message.',
  },
  compare: ({ changes, base, head, announcements = [] }) =>
    changes
      .filter(({ breaking }) => breaking)
      .map((change) => {
        const tool = head.tools.find(({ name }) => name === change.tool);
        const report =
          change.kind === 'removed' || !tool
            ? removalReport(change, base)
            : {
                ...editReport(change),
                place: locate(tool, change.details.find(({ breaking }) => breaking)?.path),
              };
        return { ...report, ...announced(change, announcements) };
      }),
};
