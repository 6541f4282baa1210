import { createHash } from 'node:crypto';
import type { Example, Mind } from './simulation.ts';

export type Random = () => number;

/** Uniform numbers from 0 to 1, the same for the same seed. */
export function seeded(seed: string): Random {
  let drawn = 0;
  return () => createHash('md5').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

export function oneOf<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)] as T;
}

export const SOLID = 0.995;
export const HOPELESS = 0.02;

/** How often each case passes: 82% are solid, 6% hopeless, and 12% anywhere from 0.1 to 0.9. */
export function passRates(examples: readonly Example[], random: Random): Map<string, number> {
  const rate = (lot: number): number => (lot < 0.82 ? SOLID : lot < 0.88 ? HOPELESS : 0.1 + 0.8 * random());
  return new Map(examples.map(({ message }) => [message, rate(random())]));
}

/** A model that is right at each case's rate, and otherwise picks any other tool. */
export function noisy(
  examples: readonly Example[],
  rates: ReadonlyMap<string, number>,
  random: Random,
): Mind {
  const expected = new Map(examples.map(({ message, expect }) => [message, expect]));
  return (message, tools) => {
    const right = expected.get(message) ?? null;
    if (random() < (rates.get(message) ?? 0)) return right;
    return oneOf(
      tools.filter(({ name }) => name !== right),
      random,
    ).name;
  };
}
