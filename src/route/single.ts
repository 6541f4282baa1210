import type { ToolsetSide } from '../model/evidence.ts';
import { isObject } from '../model/json.ts';
import type { CaseRun } from '../model/routing.ts';
import { eachCase, estimate, inShard, reportFault, type Context } from './batch.ts';
import type { Stage } from './stage.ts';

/** Runs each case of one revision once. It takes the very sample that a later review screens its base with. */
export async function runOnce(side: ToolsetSide, stage: Stage, context: Context): Promise<CaseRun[]> {
  const { router } = stage.seat;
  const cases = side.cases.filter((one) => inShard(one, router, context.run));
  if (context.run.dryRun && !router.offline) {
    await estimate(
      await Promise.all(cases.map(async (one) => [router, await stage.request(one)] as const)),
      context.log,
    );
    return [];
  }
  const runs = new Map<number, CaseRun>();
  await eachCase([...cases.entries()], router, context, async ([index, one]) => {
    const { picked, args = {}, ok, argumentFault, pick } = await stage.observe(one, 0);
    const { id, file, line, message, expect, blocking } = one;
    runs.set(index, {
      toolset: side.name,
      router: router.name,
      id,
      file,
      line,
      message,
      expect,
      picked,
      args: isObject(args) ? args : null,
      ok,
      blocking,
      ...(argumentFault && { argumentFault }),
      ...(pick.ranking && { ranking: pick.ranking.map(({ tool }) => tool) }),
    });
  }).catch((error: unknown) => reportFault(error, side.name, context.log, [runs.size, cases.length]));
  return cases.flatMap((_, index) => runs.get(index) ?? []);
}
