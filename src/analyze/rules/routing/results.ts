import { pickableNames } from '../../../model/company.ts';
import { nounOf } from '../../../model/entry.ts';
import type { Evidence } from '../../../model/evidence.ts';
import {
  callWords,
  canPass,
  expectationWords,
  subjectsOf,
  type Expectation,
} from '../../../model/expectation.ts';
import { locate } from '../../../model/locate.ts';
import type { CaseResult, Cause, RoutingRun } from '../../../model/routing.ts';
import { clippedInert, listed } from '../../../model/text/phrases.ts';
import type { RuleReport } from '../types.ts';

export interface ResultInRun {
  run: RoutingRun;
  result: CaseResult;
}

export function quoted(message: string): string {
  return `"${clippedInert(message, 120)}"`;
}

function inCode(name: string): string {
  return `\`${name}\``;
}

function nounIn({ base, head }: Evidence): string {
  return nounOf([...base.tools, ...head.tools]);
}

export function pickName(pick: string | null | undefined, evidence: Evidence): string {
  return pick ? inCode(pick) : `no ${nounIn(evidence)}`;
}

export function expectation(one: Expectation, evidence: Evidence): string {
  if (one.needs) return expectationWords(one, inCode, nounIn(evidence)).join('');
  return one.expect.length > 0 ? listed(one.expect, 'or') : pickName(null, evidence);
}

/** Where a case goes on the head. */
export function headPick({ head, headCalls }: CaseResult, evidence: Evidence): string {
  return headCalls
    ? callWords(headCalls, inCode, head === null, nounIn(evidence)).join('')
    : pickName(head, evidence);
}

/** Every case on every router, but those that can only fail because their tool is gone: another rule has them. */
export function resultsOf({ routing, head }: Evidence): ResultInRun[] {
  const known = pickableNames(head);
  return routing.flatMap((run) =>
    run.cases
      .filter((result) => canPass(result, (name) => known.has(name)))
      .map((result) => ({ run, result })),
  );
}

/** Where the likeliest cause is written, if the head has it. */
export function placeOfCause([cause]: readonly Cause[], { head }: Evidence): RuleReport['place'] {
  const culprit = head.tools.find(({ name }) => name === cause?.tool);
  if (culprit) return locate(culprit, ['description']);
  return cause?.kind === 'system' || cause?.kind === 'instructions' ? head[cause.kind]?.span : undefined;
}

/** What all findings about a case share. They point at the edit that caused them, and else at the case. */
export function aboutCase(
  { run, result }: ResultInRun,
  evidence: Evidence,
): Omit<RuleReport, 'message' | 'remedy'> {
  const subjects = subjectsOf(result);
  const decisive = result.needs === 'avoid' ? result.head : result.base;
  const tool =
    result.missing ?? subjects.find((name) => name === decisive) ?? subjects[0] ?? result.head ?? undefined;
  const { file, line } = placeOfCause(result.cause, evidence) ?? result;
  return {
    tool,
    related: result.head && result.head !== tool ? [result.head] : [],
    // Accepting one new pick does not accept a later one.
    key: `${run.named ? run.router : 'auto'} ${result.id} ${result.headCalls?.join() ?? result.head}`,
    caseId: result.id,
    place: { file, line },
    neverError: !result.blocking,
    ...((!run.named || run.headOnly) && { severity: 'warning' }),
  };
}
