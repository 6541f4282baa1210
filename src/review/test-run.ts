import { withoutRepeats } from '../model/remarks.ts';
import type { TestRun, ToolAccuracy } from '../model/results.ts';
import type { CaseRun } from '../model/routing.ts';
import { didYouMean } from '../model/text/suggest.ts';
import type { Survey } from '../read/sides/survey.ts';
import { createRunner } from '../route/runner.ts';
import { TRUSTED } from './review.ts';

function accuracyOf(cases: readonly CaseRun[]): ToolAccuracy[] {
  const rows = new Map<string, ToolAccuracy>();
  for (const { toolset, router, expect, picked, ok } of cases) {
    const tool = expect.find((name) => name === picked) ?? expect[0] ?? null;
    const key = JSON.stringify([toolset, router, tool]);
    const row = rows.get(key) ?? { toolset, router, tool, passed: 0, total: 0, lostTo: [] };
    rows.set(key, row);
    row.total++;
    if (ok) row.passed++;
    if (ok || picked === tool) continue;
    const taker = row.lostTo.find((loss) => loss.tool === picked);
    if (taker) taker.cases++;
    else row.lostTo.push({ tool: picked, cases: 1 });
  }
  return [...rows.values()]
    .map((row) => ({ ...row, lostTo: row.lostTo.toSorted((a, b) => b.cases - a.cases) }))
    .toSorted((a, b) => a.passed / a.total - b.passed / b.total);
}

function noteUnknownTools({ toolsets, log }: Survey): void {
  for (const { side } of toolsets) {
    const names = new Set(side.tools.map(({ name }) => name));
    for (const { expect, file, line } of side.cases) {
      for (const name of expect.filter((expected) => !names.has(expected))) {
        const hint = didYouMean(name, names, 'Run `toolshift list` for the names.');
        log.notices.push({
          prominent: true,
          message: `${file}:${line}: There is no tool \`${name}\`. ${hint}`,
        });
      }
    }
  }
}

/** Every case, on one revision. */
export async function testCases(found: Survey): Promise<TestRun> {
  const { toolsets, revision, run, host, log } = found;
  const tested = toolsets.filter(({ side }) => side.cases.length > 0);
  if (tested.length === 0 && log.gaps.length === 0) {
    log.gaps.push({
      stage: 'cases',
      toolset: null,
      message: 'No cases were found. Write some in a `*.routing` file, or name a file with `--cases`.',
    });
  }
  noteUnknownTools(found);
  const runner = createRunner(run, TRUSTED, host, log);
  const runs: CaseRun[][] = [];
  for (const { side } of tested) runs.push((await runner.test(side, revision)).cases);
  const cases =
    runs.length > 1
      ? runs.flat().toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line)
      : runs.flat();
  const verdict =
    log.gaps.length > 0 ? 'incomplete' : cases.some(({ ok, blocking }) => blocking && !ok) ? 'fail' : 'pass';
  return {
    version: 1,
    verdict,
    failOn: run.failOn,
    ...withoutRepeats(log),
    cases,
    accuracy: accuracyOf(cases),
  };
}
