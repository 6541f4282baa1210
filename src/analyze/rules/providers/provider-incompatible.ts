import { groupBy } from '../../../model/collections.ts';
import type { Evidence, ToolsetSide } from '../../../model/evidence.ts';
import { knownText } from '../../../model/gaps.ts';
import { locate } from '../../../model/locate.ts';
import { providerOf } from '../../../model/router-spec.ts';
import { SEVERITIES, type Severity } from '../../../model/settings.ts';
import { canonical } from '../../../model/text/hash.ts';
import { clippedInert, counted, grouped } from '../../../model/text/phrases.ts';
import { capitalized } from '../../../model/text/sentences.ts';
import type { Tool } from '../../../model/tool.ts';
import { baseToolsByHeadName } from '../base-tools.ts';
import { isResolved } from '../each-tool.ts';
import { definitionsOf, promptPassage, toolPassages } from '../prose/passages.ts';
import { offeredSetsOf, placeOf } from '../toolset/offered-sets.ts';
import type { RuleReport, Rule } from '../types.ts';
import { geminiViolations } from './gemini.ts';
import { lengthViolations } from './lengths.ts';
import { listViolations } from './lists.ts';
import { nameViolations } from './names.ts';
import { patternViolations } from './patterns.ts';
import { shapeViolations } from './shapes.ts';
import { SOURCES } from './sources.ts';
import { strictViolations, strictRequestViolations } from './strict.ts';
import { ANY_CLIENT, TARGET_NAMES, TARGETS, TARGETS_DATE, type Target } from './targets.ts';
import type { Violation } from './violation.ts';

interface CheckedTarget {
  target: Target;
  /** By `targets:` or by a router. */
  named: boolean;
}

/** Named targets come first. With `targets:` set, the others are of no interest. */
function targetsOf({ settings, tools }: ToolsetSide): CheckedTarget[] {
  const providers = new Set(settings.routers.map(providerOf));
  const isServed = tools.some(({ served }) => served);
  return [...TARGETS]
    .map(([name, target]) => ({
      target,
      named:
        settings.targets.includes(name) || (target.routers ?? []).some((router) => providers.has(router)),
    }))
    .filter(({ target, named }) => named || (settings.targets.length === 0 && !target.optIn))
    .concat(isServed ? [{ target: ANY_CLIENT, named: false }] : [])
    .toSorted((one, other) => Number(other.named) - Number(one.named));
}

function requestViolations(side: ToolsetSide, target: Target): Violation[] {
  return offeredSetsOf(side).flatMap((offered) => {
    const { label, tools } = offered;
    const sent = side.settings.exposure === 'search' ? 0 : tools.filter(({ deferred }) => !deferred).length;
    const tooMany: Violation = {
      key: `tools ${target.tools}`,
      amount: sent,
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
  // Source code that stands in for an unknown part is not what a client would cut.
  const known = side.instructions && { ...side.instructions, text: knownText(side.instructions) };
  const instructions = promptPassage({ ...side, instructions: known }, 'instructions');
  return [
    ...definitionsOf(side)
      .filter(({ inPrompt }) => !inPrompt)
      .flatMap((tool) =>
        [
          ...nameViolations(tool, target, side),
          ...toolPassages(tool)
            .slice(0, 1)
            .flatMap((description) => lengthViolations(description, target, side)),
          ...shapeViolations(tool, target),
          ...patternViolations(tool, target),
          ...listViolations(tool, target),
          ...(target.geminiDialect ? geminiViolations(tool) : []),
          ...(tool.strict && target.strict ? strictViolations(tool, target.strict) : []),
        ]
          .filter(({ path = [] }) => isResolved(tool, path))
          .map((violation) => ({ tool: tool.name, place: locate(tool, violation.path), ...violation })),
      ),
    ...(instructions ? lengthViolations(instructions, target, side) : []),
    ...requestViolations(side, target),
  ];
}

const LIST = new Intl.ListFormat('en-GB');

function severityOf({ doubtful, minor }: Violation, named: boolean): Severity {
  if (named) return doubtful ? 'warning' : 'error';
  return minor ? 'note' : 'warning';
}

function effectOf({ outcome, reported, refused }: Violation, several: boolean): string {
  const verb = reported ? `${several ? 'are' : 'is'} reported to refuse` : several ? 'refuse' : 'refuses';
  return outcome ?? `${verb} the whole ${refused ?? 'request'}`;
}

/** A sentence for each effect, which names all who have it. */
function consequences(found: readonly { target: Target; violation: Violation }[]): string[] {
  return [...groupBy(found, ({ violation }) => effectOf(violation, false)).values()].map((alike) => {
    const labels = new Set(alike.map(({ target, violation }) => violation.by ?? target.label));
    return `${capitalized(LIST.format(labels))} ${effectOf(alike[0]!.violation, labels.size > 1)}.`;
  });
}

/** One finding for each limit, which names every target that has it. The gravest sets the severity. */
function check(side: ToolsetSide): RuleReport[] {
  const found = targetsOf(side)
    .flatMap(({ target, named }) =>
      violationsOf(side, target)
        .filter(({ onlyIfNamed }) => named || !onlyIfNamed)
        .map((violation) => ({ target, violation, severity: severityOf(violation, named) })),
    )
    .toSorted((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
  const byLimit = groupBy(found, ({ violation: { tool, path, key } }) => canonical([tool, path, key]));
  return [...byLimit.values()].map((group) => {
    const { severity, violation: first } = group[0]!;
    const { tool, path, key, amount, place, problem, remedy, quiet } = first;
    const alike = group.filter(({ violation }) => violation.problem === problem);
    const message = [problem, ...consequences(alike)].join(' ');
    return { tool, path, key, amount, place, severity, message, remedy, quiet };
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
        message: `\`${router}\` refused ${subject} and took the base's tools: \`${clippedInert(rejected.message, 300)}\`. Every request to it would fail.`,
        remedy: 'Correct the definition that the provider names.',
      },
    ];
  });
}

/** A description that was already cut, and loses this much more. */
const MORE_CUT = 200;

function deeperCuts(evidence: Evidence): RuleReport[] {
  const { head, changes } = evidence;
  const earlier = baseToolsByHeadName(evidence);
  const reworded = new Set(changes.filter(({ description }) => description).map(({ tool }) => tool));
  const grown = head.tools.flatMap((tool) => {
    const old = reworded.has(tool.name) && earlier.get(tool.name);
    return old && tool.description.length - old.description.length >= MORE_CUT ? [{ old, tool }] : [];
  });
  const cutsOf = (tool: Tool): RuleReport[] =>
    check({ ...head, tools: [{ ...tool, variants: undefined }] }).filter(
      (one) => one.key === 'cut' && one.tool,
    );
  return grown
    .filter(({ old }) => cutsOf(old).length > 0)
    .flatMap(({ old, tool }) =>
      cutsOf(tool).map((report) => ({
        ...report,
        severity: 'warning' as const,
        neverError: true,
        message: `${report.message} It had ${grouped(old.description.trimEnd().length)}.`,
      })),
    );
}

export const providerIncompatible: Rule = {
  id: 'provider-incompatible',
  severity: 'warning',
  doc: {
    summary: `A name, description, schema or tool count is past a limit of a provider or client (as of ${TARGETS_DATE}), or the router's provider refused the tools. It is an error for a provider that \`targets:\` or a router names.`,
    why: 'One bad tool makes a provider refuse the whole request, or a client the whole tool list. Or a client drops the tool, or cuts its description, and says nothing.',
    fix: `Stay within the limit, or list under \`targets:\` only those that you use: ${TARGET_NAMES.map((name) => `\`${name}\``).join(', ')}.`,
    example: {
      bad: '"tags": { "type": "array" }',
      good: '"tags": { "type": "array", "items": { "type": "string" } }',
    },
    sources: SOURCES,
  },
  check,
  compare: (evidence) => [...rejections(evidence), ...deeperCuts(evidence)],
};
