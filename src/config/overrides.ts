import { InputError } from '../errors.ts';
import { listed } from '../text/phrases.ts';
import { didYouMean } from '../text/suggest.ts';
import type { FailOn, Overrides, RunSettings } from './types.ts';

export function choice<const Value extends string>(
  name: string,
  typed: string | undefined,
  values: readonly Value[],
): Value | undefined {
  if (typed === undefined) return undefined;
  const value = values.find((candidate) => candidate === typed.trim().toLowerCase());
  if (value) return value;
  throw new InputError(
    `\`${name}\` cannot be \`${typed}\`.`,
    didYouMean(typed, values, `Use ${listed(values, 'or')}.`),
  );
}

export function amount(
  name: string,
  typed: string | number | undefined,
  least: number = 0,
): number | undefined {
  if (typed === undefined) return undefined;
  const value = String(typed).trim() === '' ? NaN : Number(typed);
  if (value >= least) return value;
  throw new InputError(`\`${name}\` cannot be \`${typed}\`.`, `Give a plain number, ${least} or more.`);
}

export function failOnOf(overrides: Overrides): FailOn | undefined {
  return choice('fail-on', overrides.failOn, ['error', 'warning', 'never']);
}

export function shardOf(typed: string | undefined): RunSettings['shard'] {
  if (typed === undefined) return undefined;
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(typed.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(
    `\`shard\` cannot be \`${typed}\`.`,
    'Write it as `I/N` with I from 1 to N, such as `2/4`.',
  );
}
