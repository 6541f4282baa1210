import { overlay } from '../../host/revision/memory.ts';
import type { Finding, Fix } from '../../model/finding.ts';
import type { CaseResult } from '../../model/routing.ts';
import { collide, withFixes } from './apply.ts';
import { fixReplacement } from './replacement.ts';
import { fixGuidance, fixRegressions } from './sentence.ts';
import { casesToRerun, type Workbench } from './workbench.ts';

/** Each try reads the toolset again and reruns cases, and a reviewer takes in only so many suggestions. */
const MOST_TRIES = 10;
const CASE_RULES = new Set(['routing-regression', 'routing-new-failing']);

interface Job {
  finding: Finding;
  /** The cases that its fix would repair. */
  cases?: string[];
  attempt(): Promise<Fix | undefined>;
}

/** First a job for each tool whose own edit lost it cases, wherever they went; then one for each tool that took some. */
function regressionJobs(bench: Workbench, fresh: Finding[]): Job[] {
  const failures = fresh
    .filter(({ rule }) => CASE_RULES.has(rule))
    .flatMap((finding) => {
      const result = bench.run.cases.find(({ id, ok }) => id === finding.caseId && !ok);
      return result?.expect.length ? { finding, result } : [];
    });
  const jobsBy = (toolOf: (result: CaseResult) => string | null | undefined): Job[] =>
    failures.flatMap(({ finding, result }, index) => {
      const tool = toolOf(result);
      if (!tool || failures.findIndex((other) => toolOf(other.result) === tool) < index) return [];
      const results = [...new Set(failures.map((other) => other.result))].filter(
        (other) => toolOf(other) === tool,
      );
      return { finding, cases: results.map(({ id }) => id), attempt: () => fixRegressions(bench, results) };
    });
  return [
    ...jobsBy(({ cause, expect }) => expect.find((name) => cause.includes(name))),
    ...jobsBy(({ head }) => head),
  ];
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
        ? [
            {
              finding: carrier,
              attempt: () => fixGuidance(bench, { tool, related: tools.filter((name) => name !== tool) }),
            },
          ]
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
    return replacement ? [{ finding, attempt: () => fixReplacement(bench, finding, replacement) }] : [];
  });
  const fixes = new Map<Finding, Fix>();
  const repaired = new Set<string>();
  const jobs = [...regressionJobs(bench, fresh), ...replacements, ...overlapJobs(bench, fresh)];
  for (const job of jobs.slice(0, MOST_TRIES)) {
    const { finding, cases } = job;
    if (fixes.has(finding) || cases?.every((id) => repaired.has(id))) continue;
    const fix = await job.attempt();
    if (!fix || [...fixes.values()].some((other) => collide(fix, other))) continue;
    if (fixes.size > 0 && !(await workTogether(bench, new Map([...fixes, [finding, fix]])))) continue;
    fixes.set(finding, fix);
    for (const id of cases ?? []) repaired.add(id);
    offer(finding, fix);
  }
}
