import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/** JSON with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  return stringify(value) ?? 'null';
}

export function hash(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex');
}
