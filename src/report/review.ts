import type { Finding } from '../model/finding.ts';
import type { Review, ToolsetReview } from '../model/review.ts';
import { clipped } from '../model/text/phrases.ts';
import { blocks as isBlocking } from '../model/verdict.ts';
import { capped, folded, joined, prose, type Block, type Inline, type Room } from './blocks.ts';
import { changeSection } from './sections/changes.ts';
import { sentence, wasEdited, type Section } from './sections/context.ts';
import { acceptanceOf, findingList, fixOf, inBulk } from './sections/findings.ts';
import { headline, isTouched, leadingFindings, summaryLine } from './sections/headline.ts';
import { asidesOf, warningsOf } from './sections/log.ts';
import { OVERLAP_RULES, overlapBlocks } from './sections/overlaps.ts';
import { CASE_RULES, caseRows, caseTable, editedCases, orphanedMessages } from './sections/routing.ts';
import { tokenSection } from './sections/tokens.ts';
import { wordDiff } from './word-diff.ts';

export interface Audience {
  /** How to accept a finding with the workflow as installed, such as "add the `toolshift:accept` label". */
  acceptWith?: string;
  /** In a terminal nothing folds, so what the base already has is counted and not listed. */
  unfolded?: boolean;
}

/** More rows than this of one kind are folded. */
const OPEN_ROWS = 8;

function nextStep(review: Review, { acceptWith }: Audience, room: Room): Block[] {
  const [first] = leadingFindings(review);
  const caseless =
    review.subject !== 'nothing' &&
    review.toolsets.length > 0 &&
    review.toolsets.every(({ cases }) => cases === 0);
  const aboutCase = first && CASE_RULES.has(first.rule);
  const standIn =
    aboutCase &&
    review.verdict === 'pass' &&
    review.toolsets.some(({ routing }) => routing.some(({ named }) => !named));
  const steps: (Inline | false | undefined)[] = [
    aboutCase && (fixOf(first, room) ?? sentence(first.remedy, room)),
    aboutCase &&
      first.rule !== 'routing-arguments' &&
      prose(
        `If the new pick is the better one, run \`toolshift accept\`${acceptWith && review.verdict === 'fail' ? `, or ${acceptWith}` : ''}.`,
      ),
    !aboutCase &&
      review.verdict === 'fail' &&
      acceptWith &&
      prose(`Fix what is listed here, or ${acceptWith}.`),
    review.verdict === 'incomplete' &&
      !review.rehearsal &&
      acceptWith &&
      prose(`To merge this commit all the same, ${acceptWith}.`),
    standIn &&
      prose(
        'This does not block: the router only stands in for your model. Name a `router` to make it block.',
      ),
    caseless &&
      review.verdict === 'pass' &&
      prose(
        'To check routing, add lines like `"a user\'s request" -> tool_name` to a `*.routing` file, or run `toolshift cases draft`.',
      ),
    review.failOn === 'never' &&
      review.verdict !== 'pass' &&
      prose('The check passes, since `fail-on` is `never`.'),
  ];
  const step = joined(steps, ' ');
  return step.length > 0 ? [{ paragraph: step }] : [];
}

function existingBlocks(
  section: Section,
  failing: ReturnType<typeof caseRows>,
  { unfolded }: Audience,
): Block[] {
  // Old warnings about other tools would be the same in every comment.
  const matters = ({ severity, tool, related }: Finding): boolean =>
    severity === 'error' ||
    (severity === 'warning' && [tool ?? '', ...related].some((name) => wasEdited(name, section.toolset)));
  const findings = section.findings.filter((finding) => finding.state === 'existing' && matters(finding));
  const count = findings.length + failing.length;
  if (count === 0) return [];
  if (unfolded)
    return [
      { footer: `Already on the base branch: ${count}. See them with toolshift lint and toolshift test.` },
    ];
  const room = { ...section.room, rows: Math.min(section.room.rows, 10) };
  return folded(`Already on the base branch (${count})`, [
    ...caseTable(failing, { ...section, room }),
    ...findingList(findings, room),
  ]);
}

function toolsetBlocks(section: Section, audience: Audience): Block[] {
  const { review, toolset, room } = section;
  const fresh = section.findings.filter(({ state }) => state !== 'existing');
  const rows = caseRows(section);
  const faulty = rows.filter(({ finding }) => finding && finding.severity !== 'note');
  const shifted = rows.filter(
    ({ lead, finding }) =>
      (!finding || finding.severity === 'note') &&
      (lead.baseExpect ?? !['same', 'skipped'].includes(lead.outcome)),
  );
  const failing = rows.filter(({ lead }) => lead.outcome === 'same' && lead.ok === false && !lead.baseExpect);
  const others = inBulk(
    fresh.filter(({ rule }) => !CASE_RULES.has(rule) && !OVERLAP_RULES.has(rule)),
    toolset.changes,
  );
  const leading = new Set(leadingFindings(review).map(({ fingerprint }) => fingerprint));
  const upFront = (finding: Finding): boolean =>
    isBlocking(finding, review) || finding.rule === 'case-removed' || leading.has(finding.fingerprint);
  const front = others.filter(upFront);
  const minor = others.filter((finding) => !front.slice(0, OPEN_ROWS).includes(finding));
  const acceptances = new Map(
    faulty.flatMap(({ finding }) =>
      finding?.accepted ? [[finding.accepted.by + finding.accepted.reason, finding] as const] : [],
    ),
  );
  // The leading finding's fix is the next step, at the top.
  const moreFixes = fresh
    .filter(({ rule, fingerprint }) => CASE_RULES.has(rule) && fingerprint !== [...leading][0])
    .map((finding) => fixOf(finding, room))
    .filter((fix) => fix !== undefined);
  const overlaps = fresh.filter(({ rule }) => OVERLAP_RULES.has(rule));

  return [
    ...caseTable(faulty.slice(0, OPEN_ROWS), section),
    ...folded(`${faulty.length - OPEN_ROWS} more failing cases`, caseTable(faulty.slice(OPEN_ROWS), section)),
    ...capped([...acceptances.values()], room, (shown) =>
      shown.map((finding) => ({ paragraph: acceptanceOf(finding, room) ?? '' })),
    ),
    ...capped(moreFixes, room, (list) => [{ list }]),
    ...findingList(front.slice(0, OPEN_ROWS), room),
    ...folded(
      'Other routing changes',
      [...caseTable(shifted, section), ...editedCases(section), ...orphanedMessages(section)],
      toolset.editedCases.length > 0 || shifted.some(({ lead }) => lead.baseExpect),
    ),
    ...folded(
      'Overlap',
      overlapBlocks(overlaps, section),
      faulty.length === 0 && overlaps.some((finding) => leading.has(finding.fingerprint)),
    ),
    ...folded('Definition changes', changeSection(section)),
    ...(toolset.changes.length + toolset.prompts.length + toolset.responses.length > 0 ||
    review.subject === 'setup'
      ? folded('Token cost', tokenSection(section))
      : []),
    ...folded('Other findings', findingList(minor, room)),
    ...existingBlocks(section, failing, audience),
  ];
}

function configBlocks({ configChanges, subject }: Review, room: Room): Block[] {
  const table = capped(configChanges, room, (shown) => [
    {
      header: ['key', 'change'],
      rows: shown.map(({ key, base, head }) => [{ code: key }, wordDiff(base ?? '', head ?? '', room)]),
    },
  ]);
  return folded("Changes to Toolshift's config", table, subject !== 'setup');
}

function footer({ commits: { base, head } }: Review): Block[] {
  if (!base) return [];
  return [
    {
      footer: [
        'Reviewed ',
        head ? { code: head.slice(0, 7) } : 'the working tree',
        ' against ',
        { code: base.slice(0, 7) },
        '.',
      ],
    },
  ];
}

/** The whole review, verdict first. */
export function reviewBlocks(review: Review, audience: Audience, room: Room): Block[] {
  const findingsOf = ({ name }: ToolsetReview): Finding[] =>
    review.findings.filter(({ toolset }) => toolset === name);
  const concerned = review.toolsets.filter(
    (toolset) => isTouched(toolset) || findingsOf(toolset).some(({ state }) => state !== 'existing'),
  );
  const shown = review.subject === 'changes' && concerned.length > 0 ? concerned : review.toolsets;
  const label = ({ name }: ToolsetReview): Inline => ({ code: clipped(name, 80) });
  const summaries = shown.map((toolset) =>
    joined([review.toolsets.length > 1 && label(toolset), summaryLine(toolset, review)], ': '),
  );
  const details = (toolset: ToolsetReview): Block[] => {
    const body = toolsetBlocks({ review, toolset, findings: findingsOf(toolset), room }, audience);
    return shown.length > 1 && body.length > 0 ? [{ heading: label(toolset), level: 4 }, ...body] : body;
  };
  const accepted = acceptanceOf({ accepted: review.gapsAccepted }, room);
  const summary =
    summaries.length === 1
      ? [{ paragraph: summaries }]
      : capped(summaries, { ...room, rows: Math.min(room.rows, 20) }, (list) => [{ list }]);
  return [
    { heading: headline(review), level: 3 },
    ...(summaries.length === 1 && review.gaps.length === 0
      ? [...summary, ...warningsOf(review, room)]
      : warningsOf(review, room)),
    ...(accepted ? [{ paragraph: accepted }] : []),
    ...nextStep(review, audience, room),
    ...(summaries.length === 1 && review.gaps.length === 0 ? [] : summary),
    ...(review.subject === 'nothing' ? [] : capped(shown, room, (toolsets) => toolsets.flatMap(details))),
    ...configBlocks(review, room),
    ...asidesOf(review, room),
    ...footer(review),
  ];
}
