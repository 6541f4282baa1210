import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { RouterFault, type FaultKind } from '../fault.ts';

const RETRIES: Partial<Record<FaultKind, number>> = { 'rate-limit': 6, outage: 4 };
const FIRST_WAIT_MS = 500;
/** A provider that asks for more than this has run out of quota, for our purposes. */
const LONGEST_WAIT_MS = 90_000;
/** After one of these, no other request would fare better. */
const FATAL: FaultKind[] = ['auth', 'quota', 'rate-limit', 'outage'];

export type Pace = <T>(attempt: () => Promise<T>) => Promise<T>;

/** Runs one provider's requests side by side and retries them. A rate limit halves their number, which then creeps back. */
export function createPace(concurrency: number, onWait: (fault: RouterFault, ms: number) => void): Pace {
  const limit = pLimit(concurrency);
  const stop = new AbortController();
  let [width, successes, halvings] = [concurrency, 0, 0];
  const resize = (to: number): void => {
    width = Math.min(concurrency, Math.max(1, to));
    if (limit.concurrency !== Math.floor(width)) limit.concurrency = Math.floor(width);
  };

  // A request keeps its place while it waits, so that a limited provider is not sent the next in line.
  return (attempt) =>
    limit(async () => {
      for (let failures = 0, seen = successes; ; failures++) {
        stop.signal.throwIfAborted();
        const round = halvings;
        try {
          const result = await attempt();
          successes++;
          resize(width + 1 / width);
          return result;
        } catch (fault) {
          if (!(fault instanceof RouterFault)) throw fault;
          if (fault.kind === 'rate-limit') {
            // Requests that were sent together are limited together, and that counts once.
            if (round === halvings) resize(width / 2);
            halvings = round + 1;
            // While others get through, the provider is only busy.
            if (seen !== successes) [failures, seen] = [Math.min(failures, 1), successes];
          }
          const wait = fault.details.waitMs ?? FIRST_WAIT_MS * 2 ** failures * (0.75 + Math.random() / 2);
          if (failures >= (RETRIES[fault.kind] ?? 0) || wait > LONGEST_WAIT_MS) {
            if (FATAL.includes(fault.kind)) stop.abort(fault);
            throw fault;
          }
          onWait(fault, wait);
          await sleep(wait, undefined, { signal: stop.signal }).catch(() => {});
        }
      }
    });
}
