import type { Tally } from '../../model/routing.ts';

/** One-sided Fisher exact test: the chance of `better` leading by this much if both had one pass rate. */
export function fisher(better: Tally, worse: Tally): number {
  const passed = better.passed + worse.passed;
  let ways = 0;
  for (let share = better.passed; share <= Math.min(better.total, passed); share++) {
    ways += choose(better.total, share) * choose(worse.total, passed - share);
  }
  return ways / choose(better.total + worse.total, passed);
}

function choose(from: number, taken: number): number {
  let ways = 1;
  for (let step = 1; step <= taken; step++) ways = (ways * (from - taken + step)) / step;
  return ways;
}
