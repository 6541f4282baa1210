import pLimit from 'p-limit';
import type { Host } from '../host/types.ts';
import type { Case } from '../model/case.ts';
import { InputError } from '../model/errors.ts';
import type { PickRequest } from '../model/pick.ts';
import type { Remarks } from '../model/remarks.ts';
import type { RunSettings } from '../model/settings.ts';
import { hash } from '../model/text/hash.ts';
import { counted, grouped } from '../model/text/phrases.ts';
import { RouterFault } from './routers/fault.ts';
import { isRemote, type Router, type Spending } from './routers/types.ts';

/** What every run of one review shares. */
export interface Context {
  run: RunSettings;
  host: Host;
  log: Remarks;
}

/** Does the work for each item, and after a fault starts no more. Whatever was under way is finished first. */
export async function eachCase<T>(
  items: readonly T[],
  router: Router,
  { run, host }: Context,
  work: (item: T) => Promise<void>,
): Promise<void> {
  // With a few cases open at a time, a budget that runs out leaves whole results behind.
  const limit = pLimit(router.offline ? Infinity : run.concurrency * 2);
  const step = Math.max(5, Math.ceil(items.length / 20));
  const faults: unknown[] = [];
  let done = 0;
  await limit.map(items, async (item) => {
    if (faults.length > 0) return;
    await work(item).catch((fault: unknown) => faults.push(fault));
    const milestone = ++done % step === 0 || done === items.length;
    if (milestone && faults.length === 0 && isRemote(router) && router.spent().calls > 0) {
      host.progress(
        `${router.name}: ${grouped(done)} of ${counted(items.length, 'case')}, ${counted(router.spent().calls, 'call')}`,
      );
    }
  });
  if (faults.length > 0) throw faults[0];
}

/** Shares go by the message, so that no two shards take the same sample. Offline routers need no help. */
export function inShard(one: Case, router: Router, { shard }: RunSettings): boolean {
  if (!shard || router.offline) return true;
  return Number.parseInt(hash(one.message).slice(0, 8), 16) % shard.count === shard.index - 1;
}

export function notice(log: Remarks, message: string, prominent: boolean = false): void {
  if (!log.notices.some((known) => known.message === message))
    log.notices.push({ message, ...(prominent && { prominent }) });
}

/** A router that fails leaves a gap, which says how far it got. Any other error is a bug, and is thrown again. */
export function reportFault(
  error: unknown,
  toolset: string,
  log: Remarks,
  [checked, total]: [number, number],
): void {
  if (!(error instanceof InputError)) throw error;
  const stage = error instanceof RouterFault && error.kind === 'budget' ? 'budget' : 'router';
  log.gaps.push({
    stage,
    toolset,
    message: `${error.message} Checked: ${grouped(checked)} of ${counted(total, 'case')}.`,
  });
}

/** What a dry run would spend on the first sample of each request, said in a notice too. */
export async function estimate(
  requests: readonly (readonly [Router, PickRequest])[],
  log: Remarks,
): Promise<Spending> {
  const total: Spending = { calls: 0, cost: 0 };
  for (const router of new Set(requests.map(([owner]) => owner))) {
    if (!isRemote(router)) continue;
    const own = requests.filter(([owner, { tools }]) => owner === router && tools.length > 0);
    const { calls, cost } = await router.estimate(own.map(([, request]) => request));
    total.calls += calls;
    total.cost = cost === null || total.cost === null ? null : total.cost + cost;
    const price = cost === null ? 'at an unknown price' : `for about $${cost.toFixed(cost < 0.1 ? 4 : 2)}`;
    notice(
      log,
      `Dry run: routing was not checked. \`${router.name}\` would get ${counted(calls, 'call')} ${price}, and about 12 more for each case that changes.`,
      true,
    );
  }
  return total;
}
