import type { FailOn } from '../config/types.ts';
import { diffToolsets } from '../diff/toolsets.ts';
import { familiesOf } from '../overlap/families.ts';
import { findOverlaps } from '../overlap/pairs.ts';
import type { Overlap } from '../overlap/types.ts';
import { openOffline } from '../providers/offline/index.ts';
import type { Evidence, Side } from './evidence.ts';
import { withoutRepeats } from './gaps.ts';
import { judge } from './judge.ts';
import { withContract } from './load.ts';
import { measureAlone } from './sizes.ts';
import { blankSide, type Survey } from './survey.ts';
import type { Finding, Log, Verdict } from './types.ts';
import { verdictOf } from './verdict.ts';

export interface Lint extends Log {
  version: 1;
  verdict: Verdict;
  failOn: FailOn;
  /** `families`: groups of tools that are easy to confuse. */
  toolsets: { name: string; failOn: FailOn; tools: number; families: string[][] }[];
  findings: Finding[];
  /** Most confusable first. */
  overlaps: (Overlap & { toolset: string })[];
}

async function evidenceFor(side: Side, found: Survey): Promise<Evidence> {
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
