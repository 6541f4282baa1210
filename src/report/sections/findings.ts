import { distinctBy, groupBy } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { clipped } from '../../model/text/phrases.ts';
import {
  capped,
  faint,
  joined,
  prose,
  series,
  type Block,
  type DisplayLimits,
  type Inline,
  type ListItem,
} from '../blocks.ts';
import { fixClaims } from '../fix-text.ts';
import { iconOf, sentence } from './context.ts';

/** The words before a subject that a colon follows, which reads well without them. */
const OPENING = /^[^`]*(?=`[^`]+`:)/;
const MOST_SUBJECTS = 12;
const BREAKS_REMEDY = 'Keep the old form for a release, marked as deprecated, or announce the break.';

function placeOf({ file, line }: Finding): Inline | false {
  return file !== null && { code: `${file}:${line ?? 1}`, file, line: line ?? 1 };
}

export function acceptanceOf(
  { accepted }: Pick<Finding, 'accepted'>,
  limits: DisplayLimits,
): Inline | undefined {
  return (
    accepted && [
      'Accepted by ',
      { code: accepted.by },
      accepted.reason ? [': ', sentence(accepted.reason, limits)] : '.',
    ]
  );
}

export function fixOf({ fix }: Finding, limits: DisplayLimits): Inline | undefined {
  if (!fix) return undefined;
  const { lead, tail } = fixClaims(fix);
  return joined([lead, sentence(fix.summary, limits), tail !== '' && prose(tail)], ' ');
}

/** The first name in a message, which is what the finding is about. */
function subjectOf({ message, tool }: Finding): string {
  return /`([^`]+)`/.exec(message)?.[1] ?? tool ?? '';
}

/** The name by which callers know a broken tool. */
export function calledAs({ tool, related: [from] }: Finding): string {
  return from ?? tool ?? '';
}

export function isBreak({ rule, severity }: Finding): boolean {
  return rule === 'breaking-change' && severity !== 'note';
}

/** Equal for findings that differ in nothing but their subject. */
function wordingOf(finding: Finding): string {
  const { rule, severity, state, accepted, message, remedy, fix, tool } = finding;
  const general = (text: string): string =>
    text.replaceAll(`\`${subjectOf(finding)}\``, '').replaceAll(`\`${tool}\``, '');
  const words = isBreak(finding)
    ? [finding.quiet && remedy]
    : [message, remedy, fix?.summary ?? ''].map(general);
  return JSON.stringify([rule, severity, state, accepted, words]);
}

/** The findings that a reader takes as one. */
export function alike(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, wordingOf).values()] as [Finding, ...Finding[]][];
}

function subjects(
  findings: readonly Finding[],
  name: (finding: Finding) => string,
  limits: DisplayLimits,
): Inline {
  const names = distinctBy(findings, name).map((finding) => ({
    code: clipped(name(finding), 100),
    file: finding.file ?? undefined,
    line: finding.line ?? undefined,
  }));
  return series(names, Math.min(limits.rows, MOST_SUBJECTS));
}

/** What breaks is in the list of changes, so this only says whose callers it is and what to do. */
function breakLine(group: [Finding, ...Finding[]], limits: DisplayLimits): Inline {
  const [first] = group;
  const remedy = group.length === 1 || first.quiet ? first.remedy : BREAKS_REMEDY;
  const tools = subjects(group, calledAs, {
    ...limits,
    rows: Math.min(limits.rows, 4),
  });
  const next = acceptanceOf(first, limits) ?? sentence(remedy, limits);
  return joined(
    [
      iconOf(first),
      ['Callers of ', tools, first.quiet ? ' are affected.' : ' will break.'],
      next,
      faint(`(${first.rule})`),
    ],
    ' ',
  );
}

/** A message from its subject on, if the words before that were just said. */
function withoutOpeningOf(lead: string, message: string): string {
  const [said, opening] = [lead, message].map((text) => OPENING.exec(text)?.[0]);
  return opening && opening === said ? message.slice(opening.length) : message;
}

/** `lead` is the finding that this line stands under, whose rule and remedy it need not repeat. */
function findingLine(group: [Finding, ...Finding[]], limits: DisplayLimits, lead?: Finding): Inline {
  const [finding, ...others] = group;
  if (isBreak(finding)) return breakLine(group, limits);
  const remedy = finding.remedy !== lead?.remedy && sentence(finding.remedy, limits);
  const parts = [
    iconOf(finding) !== (lead && iconOf(lead)) && iconOf(finding),
    sentence(lead ? withoutOpeningOf(lead.message, finding.message) : finding.message, limits),
    others.length > 0 && ['The same goes for ', subjects(others, subjectOf, limits), '.'],
    acceptanceOf(finding, limits) ?? fixOf(finding, limits) ?? remedy,
    placeOf(finding),
    !lead && faint(`(${finding.rule})`),
  ];
  return joined(parts, ' ');
}

/** One item for each rule, with its other findings below. `most` says how many lines a rule may take. */
export function findingItems(
  findings: readonly Finding[],
  limits: DisplayLimits,
  most: (finding: Finding) => number = () => Infinity,
): { items: ListItem[]; rest: Finding[] } {
  const rules = Array.from(groupBy(findings, ({ rule }) => rule).values(), (own) => {
    const [first, ...others] = alike(own) as [[Finding, ...Finding[]], ...[Finding, ...Finding[]][]];
    const room = Math.max(0, Math.min(most(first[0]), limits.rows) - 1);
    const rest = others.slice(room).flat();
    const below = others.slice(0, room).map((group) => findingLine(group, limits, first[0]));
    const more = rest.length > 0 ? [faint(`and ${rest.length} more`)] : [];
    return { item: findingLine(first, limits), below: [...below, ...more], rest };
  });
  return {
    items: rules.map(({ item, below }) => ({ item, below })),
    rest: rules.flatMap(({ rest }) => rest),
  };
}

export function findingList(findings: readonly Finding[], limits: DisplayLimits): Block[] {
  return capped(findingItems(findings, limits).items, limits, (list) => [{ list }]);
}
