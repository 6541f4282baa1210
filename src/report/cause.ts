import type { GeneralCause } from '../model/routing.ts';

export function causeName(cause: GeneralCause): string {
  return cause === 'system' ? 'system prompt' : cause;
}
