import { diffToolsets } from '../analyze/diff/toolsets.ts';
import { familiesOf } from '../analyze/overlap/families.ts';
import { findOverlaps } from '../analyze/overlap/pairs.ts';
import type { Evidence, ToolsetSide } from '../model/evidence.ts';
import type { Finding } from '../model/finding.ts';
import { withoutRepeats } from '../model/remarks.ts';
import type { Lint } from '../model/results.ts';
import { verdictOf } from '../model/verdict.ts';
import { withContract } from '../read/sides/load.ts';
import { blankSide, type Survey } from '../read/sides/survey.ts';
import { openOffline } from '../route/routers/offline/index.ts';
import { judge } from './judge.ts';
import { measureAlone } from './sizes.ts';

async function evidenceFor(side: ToolsetSide, found: Survey): Promise<Evidence> {
  // With no base, all of the toolset would count as an increase.
  const head = {
    ...side,
    settings: { ...side.settings, tokens: { ...side.settings.tokens, maxIncrease: undefined } },
  };
  const base = blankSide(head);
  const diff = diffToolsets(base, head, {});
  const use = (['embedded', 'auto'] as const).find((name) =>
    head.settings.routers.some((spec) => spec.use === name),
  );
  const router = await openOffline(use ?? 'lexical', head.settings, found.host, found.log);
  const ranker = await router.prepare(head.tools);
  const overlaps = await findOverlaps({ base, head, renamed: diff.renamed, ranker, runs: [] });
  const tokens = head.settings.tokens.maxTotal === undefined ? [] : await measureAlone(head, found);
  return { ...diff, base, head, routing: [], overlaps, tokens };
}

/** Every rule on one revision. No model is called. */
export async function lint(found: Survey): Promise<Lint> {
  const { revision, host, log, run } = found;
  const all: Evidence[] = [];
  for (const { side, source } of found.toolsets) {
    all.push(await evidenceFor(await withContract(side, source, revision, host, log), found));
  }
  const result = {
    ...withoutRepeats(log),
    failOn: run.failOn,
    toolsets: all.map(({ head, overlaps }) => ({
      name: head.name,
      failOn: head.settings.failOn,
      tools: head.tools.length,
      families: familiesOf(overlaps),
    })),
    findings: all.flatMap(judge).map((finding): Finding => ({ ...finding, state: 'new' })),
    overlaps: all
      .flatMap(({ head, overlaps }) => overlaps.map((pair) => ({ ...pair, toolset: head.name })))
      .toSorted((a, b) => (b.head ?? 0) - (a.head ?? 0)),
  };
  return { version: 1, verdict: verdictOf(result), ...result };
}
