import type { Case } from '../model/case.ts';
import type { CaseResult, RemovedCase, RoutingRun } from '../model/routing.ts';
import { affectedCases, everyCase, type Selection } from './affected.ts';
import { eachCase, estimate, inShard, notice, reportFault, type Context } from './batch.ts';
import { causeFinder } from './cause.ts';
import { compareCase, showCase, skipped, type Comparison } from './compare.ts';
import { levelFor } from './confirm.ts';
import { translator, type CasePair } from './pairs.ts';
import { traceRejection } from './rejection.ts';
import { RouterFault, type FaultKind } from './routers/fault.ts';

export interface Job extends Context {
  comparison: Comparison;
  pairs: CasePair[];
  deleted: Case[];
}

/** Filled in as the run goes, so that a fault loses nothing that was learned before it. */
interface Progress extends Pick<RoutingRun, 'widened' | 'headOnly' | 'estimate' | 'rejected'> {
  results: Map<CasePair, CaseResult>;
  removed: RemovedCase[];
}

export interface Reviewed extends Omit<Progress, 'results'> {
  cases: CaseResult[];
  /** The router can be given more work. */
  completed: boolean;
}

/** Faults that say nothing of whether an old model still exists. */
const PASSING: FaultKind[] = ['budget', 'rate-limit', 'truncated'];

/** Runs one toolset's cases on one router. A fault of the router becomes a gap. */
export async function reviewCases(job: Job): Promise<Reviewed> {
  const progress: Progress = {
    results: new Map(),
    removed: job.deleted.map((one) => removedCase(one, job.comparison)),
  };
  let completed = false;
  try {
    await runBothSides(job, progress)
      .catch((error: unknown) => runHeadOnly(error, job, progress))
      .then(() => followRemoved(job, progress))
      .catch((error: unknown) => explainRejection(error, job, progress));
    completed = !progress.rejected && !progress.estimate;
  } catch (error) {
    reportFault(error, job.comparison.head.toolset.name, job.log, [progress.results.size, job.pairs.length]);
  }
  const { results, ...rest } = progress;
  return { ...rest, cases: job.pairs.map((pair) => results.get(pair) ?? skipped(pair)), completed };
}

async function runBothSides(job: Job, progress: Progress): Promise<void> {
  const { comparison, pairs } = job;
  const { base, head } = comparison;
  const { router } = head.seat;
  const free = router.offline && base.seat.router.offline;
  const selection =
    router.offline || head.settings.scope === 'all' || job.run.fresh
      ? everyCase(pairs)
      : await affectedCases(pairs, comparison);
  if (job.run.dryRun && !free) {
    progress.estimate = await estimateFor(selection, job);
    return;
  }
  // Every shard runs every sentinel, since each has to learn whether to widen.
  const own = (pair: CasePair): boolean =>
    inShard(pair.head, router, job.run) || selection.sentinels.has(pair);
  const runAll = (wave: CasePair[]): Promise<void> =>
    eachCase(
      wave.filter((pair) => own(pair) && !progress.results.has(pair)),
      router,
      job,
      async (pair) => {
        progress.results.set(pair, await compareCase(pair, comparison, levelFor(wave.length)));
      },
    );

  await runAll(selection.chosen);
  const sentinelChanged = [...selection.sentinels].some((pair) => hasChanged(progress.results.get(pair)));
  if (sentinelChanged && selection.reachable.length > selection.chosen.length) {
    progress.widened = true;
    await runAll(selection.reachable);
  }
  const causeOf = causeFinder(comparison);
  const changed = [...progress.results].filter(([, result]) => hasChanged(result));
  await eachCase(changed, router, job, async ([pair, result]) => {
    result.cause = await causeOf(pair, result);
  });
}

function hasChanged(result: CaseResult | undefined): boolean {
  return result?.outcome === 'regressed' || result?.outcome === 'fixed' || result?.outcome === 'moved';
}

async function estimateFor(
  { chosen }: Selection,
  { comparison: { base, head }, log }: Job,
): Promise<RoutingRun['estimate']> {
  const requests = chosen.flatMap((pair) => [[base, pair.base] as const, [head, pair.head] as const]);
  return estimate(
    await Promise.all(
      requests.map(async ([stage, one]) => [stage.seat.router, await stage.request(one)] as const),
    ),
    log,
  );
}

/** A pull request that replaces a retired model, or repairs tools that the provider refuses, is not blocked. */
async function runHeadOnly(error: unknown, job: Job, progress: Progress): Promise<void> {
  const { base, head, edits } = job.comparison;
  if (!(error instanceof RouterFault) || !base.faults.has(error)) throw error;
  const gone = base.seat !== head.seat && !PASSING.includes(error.kind);
  if (!gone && !(error.kind === 'rejected' && edits.length > 0)) throw error;

  const { router } = head.seat;
  const left = job.pairs.filter((pair) => inShard(pair.head, router, job.run) && !progress.results.has(pair));
  await eachCase(left, router, job, async (pair) => {
    progress.results.set(pair, await showCase(pair, head));
  });
  progress.headOnly = true;
  notice(
    job.log,
    `The base could not be run, so this pull request's picks are shown and do not block. ${error.problem}`,
    true,
  );
}

async function explainRejection(
  error: unknown,
  { comparison, pairs }: Job,
  progress: Progress,
): Promise<void> {
  const { head, edits } = comparison;
  const pair = pairs.find((one) => one.head === head.faults.get(error));
  if (!(error instanceof RouterFault) || error.kind !== 'rejected' || !pair) throw error;
  progress.rejected = await traceRejection(error, pair, head, edits);
  if (!progress.rejected) throw error;
}

function removedCase(
  { id, file, line, message, expect }: Case,
  { base, head, renamed }: Comparison,
): RemovedCase {
  const lives = (name: string): boolean => head.toolset.tools.some((tool) => tool.name === name);
  // A tool that was merged into another is gone. One that was only renamed is not.
  const wasRenamed = (name: string): boolean => {
    const heir = renamed.get(name);
    const sharesHeir = (other: string): boolean => other !== name && (renamed.get(other) ?? other) === heir;
    return heir !== undefined && !base.toolset.tools.some((tool) => sharesHeir(tool.name));
  };
  const withTool = expect.length > 0 && !expect.some((name) => lives(name) || wasRenamed(name));
  return { id, file, line, message, expect, withTool };
}

/** Finds where the message of each deleted case goes now. */
async function followRemoved(job: Job, { removed, estimate: dryRun }: Progress): Promise<void> {
  if (dryRun) return;
  const { head, renamed } = job.comparison;
  const toHead = translator(head.toolset, renamed);
  const own = job.deleted
    .map((one, index) => ({ one, index }))
    .filter(({ one }) => inShard(one, head.seat.router, job.run));
  await eachCase(own, head.seat.router, job, async ({ one, index }) => {
    Object.assign(removed[index] ?? {}, { head: (await head.observe(toHead(one), 0)).picked });
  });
}
