import type { Evidence, ToolsetSide } from '../../../model/evidence.ts';
import { locate } from '../../../model/locate.ts';
import { canonical } from '../../../model/text/hash.ts';
import { clipped, counted } from '../../../model/text/phrases.ts';
import { isResolved } from '../each-tool.ts';
import { definitionsOf, promptText, toolTexts } from '../prose/passages.ts';
import { offeringsOf, placeOf } from '../toolset/offered-sets.ts';
import type { RuleReport, Rule } from '../types.ts';
import { lengthBreaches } from './lengths.ts';
import { nameBreaches } from './names.ts';
import { shapeBreaches } from './shapes.ts';
import { strictBreaches, strictRequestBreaches } from './strict.ts';
import { TARGET_NAMES, TARGETS, TARGETS_DATE, type Target } from './targets.ts';
import type { Breach } from './violation.ts';

interface Checked {
  target: Target;
  /** By `targets:` or by a router. */
  named: boolean;
}

/** Named targets come first. With `targets:` set, the others are of no interest. */
function targetsOf({ settings }: ToolsetSide): Checked[] {
  const providers = new Set(settings.routers.map(({ use }) => use.split(':')[0]));
  return [...TARGETS]
    .map(([name, target]) => ({
      target,
      named:
        settings.targets.includes(name) || (target.routers ?? []).some((router) => providers.has(router)),
    }))
    .filter(({ target, named }) => named || (settings.targets.length === 0 && !target.optIn))
    .toSorted((one, other) => Number(other.named) - Number(one.named));
}

function requestBreaches(side: ToolsetSide, target: Target): Breach[] {
  return offeringsOf(side).flatMap((offering) => {
    const { label, tools } = offering;
    const sent = side.settings.exposure === 'search' ? 0 : tools.filter(({ deferred }) => !deferred).length;
    const tooMany: Breach = {
      key: `tools ${target.tools}`,
      problem: `${label} has ${counted(sent, 'tool')}, and the limit is ${target.tools}.`,
      remedy: 'Merge tools, or split them into `profiles:`.',
    };
    return [
      ...(sent > (target.tools ?? Infinity) ? [tooMany] : []),
      ...(target.strict ? strictRequestBreaches(tools, target.strict, label) : []),
    ].map((breach) => ({ ...breach, key: `${offering.key} ${breach.key}`, place: placeOf(offering) }));
  });
}

function breachesOf(side: ToolsetSide, target: Target): Breach[] {
  const instructions = promptText(side, 'instructions');
  return [
    ...definitionsOf(side).flatMap((tool) =>
      [
        ...nameBreaches(tool, target, side),
        ...toolTexts(tool)
          .slice(0, 1)
          .flatMap((description) => lengthBreaches(description, target, side)),
        ...shapeBreaches(tool, target),
        ...(tool.strict && target.strict ? strictBreaches(tool, target.strict) : []),
      ]
        .filter(({ path = [] }) => isResolved(tool, path))
        .map((breach) => ({ ...breach, tool: tool.name, place: locate(tool, breach.path) })),
    ),
    ...(instructions ? lengthBreaches(instructions, target, side) : []),
    ...requestBreaches(side, target),
  ];
}

const LIST = new Intl.ListFormat('en-GB');

function check(side: ToolsetSide): RuleReport[] {
  const groups = new Map<string, { breach: Breach; named: boolean; labels: Set<string> }>();
  for (const { target, named } of targetsOf(side)) {
    for (const breach of breachesOf(side, target)) {
      const identity = canonical([breach.tool, breach.path, breach.key]);
      const group = groups.get(identity) ?? { breach, named, labels: new Set() };
      if (group.breach.problem === breach.problem) group.labels.add(target.label);
      groups.set(identity, group);
    }
  }
  return [...groups.values()].map(({ breach: { problem, outcome, doubtful, ...report }, named, labels }) => {
    const effect = outcome ?? `${labels.size > 1 ? 'refuse' : 'refuses'} the whole request`;
    // A limit that has been lifted, at a provider that nobody named.
    const remote = report.key === 'long' && !named;
    return {
      ...report,
      severity: named && !doubtful ? 'error' : remote ? 'note' : 'warning',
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
