import type { Finding } from '../../review/types.ts';
import { counted, listed, signed } from '../../text/phrases.ts';
import { capped, faint, joined, prose, type Block, type Inline, type Room } from '../blocks.ts';
import { iconOf, sentence } from './context.ts';

function placeOf({ file, line }: Finding): Inline | false {
  return file !== null && { code: `${file}:${line ?? 1}`, file, line: line ?? 1 };
}

export function acceptanceOf({ accepted }: Pick<Finding, 'accepted'>, room: Room): Inline | undefined {
  return (
    accepted && [
      'Accepted by ',
      { code: accepted.by },
      accepted.reason ? [': ', sentence(accepted.reason, room)] : '.',
    ]
  );
}

export function fixOf({ fix }: Finding, room: Room): Inline | undefined {
  if (!fix) return undefined;
  const { router, cases, repaired } = fix.tested;
  const result =
    repaired > 0
      ? `repairs ${repaired} of ${counted(cases, 'case')} rerun`
      : `${counted(cases, 'case')} rerun`;
  return [
    'Tested fix: ',
    sentence(fix.summary, room),
    prose(` On \`${router}\`: ${result}, none broken, ${signed(fix.tokens)} tokens.`),
  ];
}

export function findingLine(finding: Finding, room: Room): Inline {
  const next = acceptanceOf(finding, room) ?? fixOf(finding, room) ?? sentence(finding.remedy, room);
  return joined(
    [iconOf(finding), sentence(finding.message, room), next, placeOf(finding), faint(`(${finding.rule})`)],
    ' ',
  );
}

/** One line for each finding, but one for all the tools that lack a case. */
export function findingList(findings: readonly Finding[], room: Room): Block[] {
  const uncovered = findings.filter(({ rule, state }) => rule === 'routing-uncovered' && state === 'new');
  const [first] = uncovered;
  const names = listed(
    uncovered.map(({ tool }) => tool ?? ''),
    'or',
    12,
  );
  const merged =
    first && uncovered.length > 1
      ? [
          ...findings.filter((finding) => !uncovered.includes(finding)),
          {
            ...first,
            file: null,
            message: `No case expects ${names}.`,
            remedy: 'Add one for each to a `*.routing` file.',
          },
        ]
      : findings;
  return capped(merged, room, (shown) => [{ list: shown.map((finding) => findingLine(finding, room)) }]);
}
