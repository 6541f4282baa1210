import { overlay } from '../../host/revision/memory.ts';
import type { Finding, Fix } from '../../model/finding.ts';
import { blames, type CaseResult } from '../../model/routing.ts';
import { collide, withFixes } from './apply.ts';
import { casesToRerun, type FixContext } from './prove.ts';
import { fixReplacement } from './replacement.ts';
import { fixGuidance, fixRegressions } from './sentence.ts';

/** Each try reads the toolset again and reruns cases, and a reviewer takes in only so many suggestions. */
const MOST_TRIES = 10;
const REPAIRABLE_RULES = new Set(['routing-regression', 'routing-new-failing']);

interface FixTask {
  finding: Finding;
  /** The cases that its fix would repair. */
  cases?: string[];
  attempt(): Promise<Fix | undefined>;
}

/** First a task for each tool whose own edit lost it cases, wherever they went; then one for each tool that took some. */
function regressionTasks(context: FixContext, fresh: Finding[]): FixTask[] {
  const failures = fresh
    .filter(({ rule }) => REPAIRABLE_RULES.has(rule))
    .flatMap((finding) => {
      const result = context.run.cases.find(({ id, ok }) => id === finding.caseId && !ok);
      return result?.expect.length ? { finding, result } : [];
    });
  const tasksBy = (toolOf: (result: CaseResult) => string | null | undefined): FixTask[] =>
    failures.flatMap(({ finding, result }, index) => {
      const tool = toolOf(result);
      if (!tool || failures.findIndex((other) => toolOf(other.result) === tool) < index) return [];
      const results = [...new Set(failures.map((other) => other.result))].filter(
        (other) => toolOf(other) === tool,
      );
      return { finding, cases: results.map(({ id }) => id), attempt: () => fixRegressions(context, results) };
    });
  return [
    ...tasksBy((result) => result.expect.find((name) => blames(result, name))),
    ...tasksBy(({ head }) => head),
  ];
}

/** A pair has two findings, and each carries the sentence for one of its tools. */
function overlapTasks(context: FixContext, fresh: Finding[]): FixTask[] {
  return context.evidence.overlaps.flatMap(({ tools, sentences }) => {
    const isAbout = ({ rule, tool, related }: Finding): boolean =>
      (rule === 'overlap' || rule === 'sibling-guidance') &&
      [tool ?? '', ...related].every((name) => tools.includes(name));
    const carriers = fresh.filter(isAbout);
    const tested = context.evidence.head.cases.some(({ expect }) =>
      expect.some((name) => tools.includes(name)),
    );
    const editedFirst = sentences.toSorted(
      (a, b) => Number(b.tool === carriers[0]?.tool) - Number(a.tool === carriers[0]?.tool),
    );
    return (tested ? editedFirst : []).flatMap(({ tool }, index): FixTask[] => {
      const carrier = carriers[index];
      return carrier
        ? [
            {
              finding: carrier,
              attempt: () => fixGuidance(context, { tool, related: tools.filter((name) => name !== tool) }),
            },
          ]
        : [];
    });
  });
}

/** Whether the fixes still work when all are applied, as people do. Each was only tested alone. */
async function workTogether(context: FixContext, fixes: ReadonlyMap<Finding, Fix>): Promise<boolean> {
  const all = [...fixes.values()];
  const texts = new Map<string, string | null>();
  for (const { file } of all) {
    texts.set(
      file,
      withFixes(
        await context.revision.read(file),
        all.filter((fix) => fix.file === file),
      ) ?? null,
    );
  }
  const candidate = await context.reload(overlay(context.revision, texts));
  const findings = [...fixes.keys()];
  const tools = findings.flatMap(({ tool, related }) => [tool ?? '', ...related]);
  const results = candidate && (await context.trials.run(candidate, casesToRerun(context, tools)));
  return (
    results?.every(
      ({ id, outcome, ok }) =>
        outcome !== 'regressed' && (ok || !findings.some(({ caseId }) => caseId === id)),
    ) ?? false
  );
}

/** Each finding for which a small edit was shown to work, with that edit, as it is found. */
export async function* proposeFixes(context: FixContext): AsyncGenerator<[Finding, Fix]> {
  const fresh = context.findings.filter(({ state, severity }) => state === 'new' && severity !== 'note');
  const replacements = fresh.flatMap((finding): FixTask[] => {
    const { replacement } = finding;
    return replacement ? [{ finding, attempt: () => fixReplacement(context, finding, replacement) }] : [];
  });
  const fixes = new Map<Finding, Fix>();
  const repaired = new Set<string>();
  const tasks = [...regressionTasks(context, fresh), ...replacements, ...overlapTasks(context, fresh)];
  for (const task of tasks.slice(0, MOST_TRIES)) {
    const { finding, cases } = task;
    if (fixes.has(finding) || cases?.every((id) => repaired.has(id))) continue;
    const fix = await task.attempt();
    if (!fix || [...fixes.values()].some((other) => collide(fix, other))) continue;
    if (fixes.size > 0 && !(await workTogether(context, new Map([...fixes, [finding, fix]])))) continue;
    fixes.set(finding, fix);
    for (const id of cases ?? []) repaired.add(id);
    yield [finding, fix];
  }
}
