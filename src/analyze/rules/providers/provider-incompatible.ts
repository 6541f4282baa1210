import { groupBy } from '../../../model/collections.ts';
import type { Evidence, ToolsetSide } from '../../../model/evidence.ts';
import { locate } from '../../../model/locate.ts';
import { providerOf } from '../../../model/router-spec.ts';
import { canonical } from '../../../model/text/hash.ts';
import { clipped, counted } from '../../../model/text/phrases.ts';
import { isResolved } from '../each-tool.ts';
import { definitionsOf, promptPassage, toolPassages } from '../prose/passages.ts';
import { offeredSetsOf, placeOf } from '../toolset/offered-sets.ts';
import type { RuleReport, Rule } from '../types.ts';
import { lengthViolations } from './lengths.ts';
import { nameViolations } from './names.ts';
import { shapeViolations } from './shapes.ts';
import { strictViolations, strictRequestViolations } from './strict.ts';
import { TARGET_NAMES, TARGETS, TARGETS_DATE, type Target } from './targets.ts';
import type { Violation } from './violation.ts';

interface CheckedTarget {
  target: Target;
  /** By `targets:` or by a router. */
  named: boolean;
}

/** Named targets come first. With `targets:` set, the others are of no interest. */
function targetsOf({ settings }: ToolsetSide): CheckedTarget[] {
  const providers = new Set(settings.routers.map(providerOf));
  return [...TARGETS]
    .map(([name, target]) => ({
      target,
      named:
        settings.targets.includes(name) || (target.routers ?? []).some((router) => providers.has(router)),
    }))
    .filter(({ target, named }) => named || (settings.targets.length === 0 && !target.optIn))
    .toSorted((one, other) => Number(other.named) - Number(one.named));
}

function requestViolations(side: ToolsetSide, target: Target): Violation[] {
  return offeredSetsOf(side).flatMap((offered) => {
    const { label, tools } = offered;
    const sent = side.settings.exposure === 'search' ? 0 : tools.filter(({ deferred }) => !deferred).length;
    const tooMany: Violation = {
      key: `tools ${target.tools}`,
      problem: `${label} has ${counted(sent, 'tool')}, and the limit is ${target.tools}.`,
      remedy: 'Merge tools, or split them into `profiles:`.',
    };
    return [
      ...(sent > (target.tools ?? Infinity) ? [tooMany] : []),
      ...(target.strict ? strictRequestViolations(tools, target.strict, label) : []),
    ].map((violation) => ({ ...violation, key: `${offered.key} ${violation.key}`, place: placeOf(offered) }));
  });
}

function violationsOf(side: ToolsetSide, target: Target): Violation[] {
  const instructions = promptPassage(side, 'instructions');
  return [
    ...definitionsOf(side).flatMap((tool) =>
      [
        ...nameViolations(tool, target, side),
        ...toolPassages(tool)
          .slice(0, 1)
          .flatMap((description) => lengthViolations(description, target, side)),
        ...shapeViolations(tool, target),
        ...(tool.strict && target.strict ? strictViolations(tool, target.strict) : []),
      ]
        .filter(({ path = [] }) => isResolved(tool, path))
        .map((violation) => ({ ...violation, tool: tool.name, place: locate(tool, violation.path) })),
    ),
    ...(instructions ? lengthViolations(instructions, target, side) : []),
    ...requestViolations(side, target),
  ];
}

const LIST = new Intl.ListFormat('en-GB');

/** One finding for each limit, which names every target that has it. The first target sets the severity. */
function check(side: ToolsetSide): RuleReport[] {
  const found = targetsOf(side).flatMap((checked) =>
    violationsOf(side, checked.target).map((violation) => ({ ...checked, violation })),
  );
  const byLimit = groupBy(found, ({ violation: { tool, path, key } }) => canonical([tool, path, key]));
  return [...byLimit.values()].map((group) => {
    const { named, violation: first } = group[0]!;
    const { problem, outcome, doubtful, lifted, ...report } = first;
    const alike = group.filter(({ violation }) => violation.problem === problem);
    const labels = new Set(alike.map(({ target }) => target.label));
    const effect = outcome ?? `${labels.size > 1 ? 'refuse' : 'refuses'} the whole request`;
    return {
      ...report,
      severity: named && !doubtful ? 'error' : lifted && !named ? 'note' : 'warning',
      message: `${problem} ${LIST.format(labels)} ${effect}.`,
    };
  });
}

function rejections({ routing }: Evidence): RuleReport[] {
  return routing.flatMap(({ router, rejected }): RuleReport[] => {
    if (!rejected) return [];
    const subject = rejected.tool === undefined ? 'the tools of this change' : `\`${rejected.tool}\``;
    return [
      {
        tool: rejected.tool,
        key: `rejected by ${router}`,
        severity: 'error',
        message: `\`${router}\` refused ${subject} and took the base's tools: \`${clipped(rejected.message.replaceAll('`', "'"), 300)}\`. Every request to it would fail.`,
        remedy: 'Correct the definition that the provider names.',
      },
    ];
  });
}

export const providerIncompatible: Rule = {
  id: 'provider-incompatible',
  severity: 'warning',
  doc: {
    summary: `A name, description, schema or tool count is past a limit of a provider or client (as of ${TARGETS_DATE}), or the router's provider refused the tools. It is an error for a provider that \`targets:\` or a router names.`,
    why: 'One bad tool makes a provider refuse the whole request. A client drops the tool, or cuts its description, and says nothing.',
    fix: `Stay within the limit, or list under \`targets:\` only those that you use: ${TARGET_NAMES.map((name) => `\`${name}\``).join(', ')}.`,
    example: {
      bad: '"tags": { "type": "array" }',
      good: '"tags": { "type": "array", "items": { "type": "string" } }',
    },
  },
  check,
  compare: rejections,
};
