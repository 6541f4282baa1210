import type { Price, RunSettings } from '../../../model/settings.ts';
import { counted } from '../../../model/text/phrases.ts';
import { RouterFault } from '../fault.ts';
import type { TokenUsage } from './client.ts';

const CACHE_WRITE_SURCHARGE = 0.25;

/** What one review may spend, on all its routers together. */
export interface Budget {
  /** Makes a call that is expected to cost about `expected` dollars, if it fits. */
  spend<T extends { cost: number | null }>(expected: number, call: () => Promise<T>): Promise<T>;
}

export function createBudget({ maxCalls, maxCost }: RunSettings): Budget {
  const inFlight = new Set<Promise<unknown>>();
  let [calls, spent, reserved] = [0, 0, 0];
  const exhausted = (limit: string, key: string): RouterFault =>
    new RouterFault(
      'budget',
      `The budget of ${limit} is spent.`,
      `Raise \`${key}\`, or run again: the samples taken so far are kept.`,
    );
  return {
    async spend(expected, call) {
      // Near the limit, calls wait to learn what those under way have really cost.
      while (inFlight.size > 0 && spent + reserved + expected > maxCost) await Promise.race(inFlight);
      if (calls >= maxCalls) throw exhausted(counted(maxCalls, 'call'), 'max-calls');
      if (spent + expected > maxCost) throw exhausted(`$${maxCost}`, 'max-cost');
      calls++;
      reserved += expected;
      const result = call();
      const settled: Promise<unknown> = result
        .then(
          ({ cost }) => cost ?? 0,
          () => 0,
        )
        .then((cost) => {
          spent += cost;
          reserved -= expected;
          inFlight.delete(settled);
        });
      inFlight.add(settled);
      await settled;
      return result;
    },
  };
}

/** US dollars. Null: the price is unknown. */
export function costOf(
  { input, cacheRead, cacheWrite, output, cost }: TokenUsage,
  price: Price | undefined,
): number | null {
  if (typeof cost === 'number') return cost;
  if (!price) return null;
  const read = cacheRead ?? 0;
  const inputs =
    (input - read + (cacheWrite ?? 0) * CACHE_WRITE_SURCHARGE) * price.input +
    read * (price.cachedInput ?? price.input);
  return (inputs + output * (price.output ?? price.input)) / 1e6;
}
