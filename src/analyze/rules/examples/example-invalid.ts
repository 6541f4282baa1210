import { groupBy } from '../../../model/collections.ts';
import type { Evidence } from '../../../model/evidence.ts';
import { once } from '../../../model/memo.ts';
import { enumValuesOf, parametersOf } from '../../../model/schema/walk.ts';
import { canonical, hash } from '../../../model/text/hash.ts';
import { capitalized } from '../../../model/text/sentences.ts';
import { nearest } from '../../../model/text/suggest.ts';
import type { Tool } from '../../../model/tool.ts';
import { distinctReports } from '../each-tool.ts';
import { hasType } from '../parameters/each-parameter.ts';
import { replacementIn } from '../prose/replacement.ts';
import type { RuleReport, Rule } from '../types.ts';
import { judgeExample, type ExampleVerdict } from './check.ts';
import { exampleLabel, examplesIn, parameterNamed, valueText } from './extract/index.ts';
import type { Example } from './types.ts';

/** A check that stalls costs a second, so after this many the other examples go unchecked. */
const MOST_STALLS = 4;

/** The part of an example to replace, and with what: a parameter's new name, or the enum value that it nearly is. */
function correction(
  { changes }: Evidence,
  { target, parameter, value }: Example,
  kind: ExampleVerdict['kind'],
): [string, string] | undefined {
  if (kind === 'gone') {
    const renamed = changes
      .find(({ tool }) => tool === target.name)
      ?.details.find((detail) => detail.kind === 'parameter-renamed' && detail.base === parameter);
    const to =
      renamed?.parameter ??
      nearest(
        parameter,
        parametersOf(target.inputSchema).map(({ name }) => name),
      );
    return to === undefined ? undefined : [parameter, to];
  }
  const declared = parameterNamed(target, parameter);
  const allowed = (declared ? enumValuesOf(declared) : []).filter((own) => typeof own === 'string');
  const wrong = [value].flat().find((own) => typeof own === 'string' && !allowed.includes(own));
  const to = typeof wrong === 'string' ? nearest(wrong, allowed) : undefined;
  return typeof wrong === 'string' && to !== undefined ? [wrong, to] : undefined;
}

function repair(
  { written }: Example,
  [from, to]: [string, string],
  kind: ExampleVerdict['kind'],
): RuleReport['replacement'] {
  if (!written) return undefined;
  const { text } = written.passage;
  // A key stands before its value, unless the range is a whole JSON object.
  const start =
    kind === 'gone' && text[written.start] !== '{'
      ? text.lastIndexOf(from, written.start)
      : text.indexOf(from, written.start);
  if (start < 0 || start >= written.end) return undefined;
  return replacementIn(written.passage, [{ start, end: start + from.length }], to);
}

/** Many servers take an id as a number, and publish it as a string. */
function isNumberForText({ source, value, target, parameter }: Example): boolean {
  const declared = source === 'prose' && typeof value === 'number' && parameterNamed(target, parameter);
  return declared ? hasType(declared, 'string') : false;
}

function outcomeOf(example: Example, kind: ExampleVerdict['kind']): string {
  if (kind === 'schema' && example.source === 'input_examples')
    return 'Anthropic refuses every request that has such an example.';
  const unless = kind === 'schema' && isNumberForText(example) ? ', unless the server converts it' : '';
  return `A model that copies it makes a call that fails${unless}.`;
}

function reportOn(
  evidence: Evidence,
  example: Example,
  { kind, reason }: Extract<ExampleVerdict, { reason: string }>,
): RuleReport {
  const fix = correction(evidence, example, kind);
  return {
    ...example.at,
    key: keyOf(example),
    message: `${capitalized(exampleLabel(example))} ${reason}. ${outcomeOf(example, kind)}`,
    remedy: fix
      ? `Write \`${fix[1]}\` in place of \`${fix[0]}\`.`
      : 'Replace it with one that works. A sentence that corrects it is not enough.',
    replacement: fix && repair(example, fix, kind),
  };
}

function keyOf({ parameter, value }: Example): string {
  return `${parameter}=${hash(valueText(value)).slice(0, 12)}`;
}

/** Judges examples until too many parameters have run out of time. */
function boundedJudge(): { verdictOn: typeof judgeExample; stalled: Map<string, Tool> } {
  const stalled = new Map<string, Tool>();
  const verdictOn: typeof judgeExample = (tool, example, validations) => {
    if (stalled.size >= MOST_STALLS) return { kind: 'unknown' };
    const verdict = judgeExample(tool, example, validations);
    if (verdict.kind === 'stalled') stalled.set(`${tool.name}.${example.parameter}`, tool);
    return verdict;
  };
  return { verdictOn, stalled };
}

/** Finds the base's copy of an example. The base is read only once some example is at fault. */
function earlierExamples({ base, renamed }: Evidence): (example: Example) => Example | undefined {
  const identity = (example: Example, names?: ReadonlyMap<string, string>): string =>
    canonical([
      [example.at.tool ?? '', example.target.name].map((tool) => names?.get(tool) ?? tool),
      keyOf(example),
    ]);
  const placeOf = ({ source, at }: Example): string => canonical([source, at.path ?? []]);
  const shown = once(() => {
    const offered = examplesIn(base).filter(({ intent }) => intent !== 'counterexample');
    return groupBy(offered, (old) => identity(old, renamed));
  });
  return (example) => {
    // A parameter may have one example in several places, and be wrong in only some of them.
    const copies = shown().get(identity(example)) ?? [];
    return copies.find((old) => placeOf(old) === placeOf(example)) ?? copies.at(-1);
  };
}

/** Whether there is no doubt that the text offers the value for the parameter. `worked` is the base's valid copy. */
function isCertain(example: Example, { kind }: ExampleVerdict, worked: Example | undefined): boolean {
  const { source, value, intent, guessed } = example;
  // An empty default may stand for "not set".
  if (source === 'default') return value !== '' && value !== 0 && canonical(value) !== '[]';
  // Some servers parse JSON that arrives as text.
  if (source === 'examples' && typeof value === 'string' && /^[[{]/.test(value)) return false;
  if (kind === 'schema' && isNumberForText(example)) return false;
  if (intent === 'value' && (!guessed || kind === 'validator')) return true;
  if (!worked) return false;
  // Any text fits a plain string, so having fitted shows little. Having named a parameter or a choice shows more.
  const parameter = parameterNamed(worked.target, worked.parameter);
  return kind !== 'schema' || (parameter !== undefined && enumValuesOf(parameter).length > 0);
}

function compare(evidence: Evidence): RuleReport[] {
  const { base, head, changes } = evidence;
  const { verdictOn, stalled } = boundedJudge();
  const earlier = earlierExamples(evidence);
  const edited = new Set(changes.filter(({ schema }) => schema).map(({ tool }) => tool));
  const mayHaveBroken = ({ target }: Example): boolean =>
    edited.has(target.name) || head.contract.validations.length > 0;
  const reports = examplesIn(head).flatMap((example): RuleReport[] => {
    if (example.intent === 'counterexample' || (example.intent === 'unclear' && !mayHaveBroken(example)))
      return [];
    const verdict = verdictOn(example.target, example, head.contract.validations);
    if (!('reason' in verdict)) return [];
    const old = earlier(example);
    const before = old && verdictOn(old.target, old, base.contract.validations);
    const worked =
      verdict.kind === 'validator'
        ? before?.kind === 'accepted'
        : before?.kind === 'valid' || before?.kind === 'accepted';
    if (example.intent === 'unclear' && !worked) return [];
    const existing = before !== undefined && 'reason' in before;
    const severity = isCertain(example, verdict, worked ? old : undefined) ? undefined : 'warning';
    const report: RuleReport = { ...reportOn(evidence, example, verdict), severity, existing };
    const main = head.tools.find(({ name }) => name === example.target.name);
    const [variant] = Object.entries(main?.variants ?? {}).find(([, one]) => one === example.target) ?? [];
    if (!main || variant === undefined || verdictOn(main, example, []).kind !== 'valid') return [report];
    const message = `${report.message} That is in the variant \`${variant}\`: it fits the main definition.`;
    return [{ ...report, message, quiet: true }];
  });
  const [slow] = stalled.values();
  if (!slow) return distinctReports(reports);
  const unfinished: RuleReport = {
    tool: slow.name,
    path: ['inputSchema'],
    key: 'unchecked',
    severity: 'warning',
    existing: !changes.some(({ tool }) => tool === slow.name),
    message: `Checking an example against the schema of \`${slow.name}\` took over a second, so not every example was checked. A call can stall the server in the same way.`,
    remedy: 'Simplify the `pattern` that backtracks, as `(a+)+` does, or the unions that nest.',
  };
  return [...distinctReports(reports), unfinished];
}

export const exampleInvalid: Rule = {
  id: 'example-invalid',
  severity: 'error',
  doc: {
    summary:
      'An example or a default breaks the schema, names a parameter that is gone, or is refused by its command under `validators:`. It is a warning where the example was only guessed from prose.',
    why: 'A model copies an example, even against a sentence that corrects it, so the call fails on every such request.',
    fix: 'Replace the example with one that works.',
    example: {
      bad: '"enum": ["OPEN", "CLOSED"], "description": "State, e.g. \'open\'."',
      good: '"enum": ["OPEN", "CLOSED"], "description": "State, e.g. \'OPEN\'."',
    },
  },
  compare,
};
