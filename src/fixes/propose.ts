import type { Finding, Fix } from '../review/types.ts';
import { overlay } from '../revision/memory.ts';
import type { CaseResult } from '../routing/types.ts';
import { collide, withFixes } from './apply.ts';
import { fixReplacement } from './replacement.ts';
import { fixGuidance, fixRegressions } from './sentence.ts';
import { casesToRerun, type Workbench } from './workbench.ts';

/** Each try reads the toolset again and reruns cases, and a reviewer takes in only so many suggestions. */
const MOST_TRIES = 10;
const CASE_RULES = new Set(['routing-regression', 'routing-new-failing']);

type Job = [finding: Finding, attempt: () => Promise<Fix | undefined>];

function regressionJobs(bench: Workbench, fresh: Finding[]): Job[] {
  const byTaker = new Map<string, [Finding, CaseResult][]>();
  for (const finding of fresh.filter(({ rule }) => CASE_RULES.has(rule))) {
    const result = bench.run.cases.find(({ id, ok }) => id === finding.caseId && !ok);
    const taker = result?.head ?? `nothing from ${finding.tool}`;
    if (result?.expect.length) byTaker.set(taker, [...(byTaker.get(taker) ?? []), [finding, result]]);
  }
  return [...byTaker.values()].flatMap((group): Job[] =>
    group[0]
      ? [[group[0][0], () => fixRegressions(bench, [...new Set(group.map(([, result]) => result))])]]
      : [],
  );
}

/** A pair has two findings, and each carries the sentence for one of its tools. */
function overlapJobs(bench: Workbench, fresh: Finding[]): Job[] {
  return bench.evidence.overlaps.flatMap(({ tools, sentences }) => {
    const isAbout = ({ rule, tool, related }: Finding): boolean =>
      (rule === 'overlap' || rule === 'sibling-guidance') &&
      [tool ?? '', ...related].every((name) => tools.includes(name));
    const carriers = fresh.filter(isAbout);
    const tested = bench.evidence.head.cases.some(({ expect }) =>
      expect.some((name) => tools.includes(name)),
    );
    const editedFirst = sentences.toSorted(
      (a, b) => Number(b.tool === carriers[0]?.tool) - Number(a.tool === carriers[0]?.tool),
    );
    return (tested ? editedFirst : []).flatMap(({ tool }, index): Job[] => {
      const carrier = carriers[index];
      return carrier
        ? [[carrier, () => fixGuidance(bench, { tool, related: tools.filter((name) => name !== tool) })]]
        : [];
    });
  });
}

/** Fixes are tested one by one, and people apply them all. */
async function workTogether(bench: Workbench, fixes: ReadonlyMap<Finding, Fix>): Promise<boolean> {
  const all = [...fixes.values()];
  const texts = new Map<string, string | null>();
  for (const { file } of all) {
    texts.set(
      file,
      withFixes(
        await bench.revision.read(file),
        all.filter((fix) => fix.file === file),
      ) ?? null,
    );
  }
  const candidate = await bench.reload(overlay(bench.revision, texts));
  const findings = [...fixes.keys()];
  const tools = findings.flatMap(({ tool, related }) => [tool ?? '', ...related]);
  const results = candidate && (await bench.session.trial(candidate, casesToRerun(bench, tools)));
  return (
    results?.every(
      ({ id, outcome, ok }) =>
        outcome !== 'regressed' && (ok || !findings.some(({ caseId }) => caseId === id)),
    ) ?? false
  );
}

/** Gives `fix` to the findings for which a small edit was shown to work. */
export async function proposeFixes(
  bench: Workbench,
  offer: (finding: Finding, fix: Fix) => void,
): Promise<void> {
  const fresh = bench.findings.filter(({ state, severity }) => state === 'new' && severity !== 'note');
  const replacements = fresh.flatMap((finding): Job[] => {
    const { replacement } = finding;
    return replacement ? [[finding, () => fixReplacement(bench, finding, replacement)]] : [];
  });
  const fixes = new Map<Finding, Fix>();
  for (const [finding, attempt] of [
    ...regressionJobs(bench, fresh),
    ...replacements,
    ...overlapJobs(bench, fresh),
  ].slice(0, MOST_TRIES)) {
    const fix = await attempt();
    if (!fix || [...fixes.values()].some((other) => collide(fix, other))) continue;
    if (fixes.size > 0 && !(await workTogether(bench, new Map([...fixes, [finding, fix]])))) continue;
    fixes.set(finding, fix);
    offer(finding, fix);
  }
}
