import type { Case } from '../../model/case.ts';
import { hash } from '../../model/text/hash.ts';
import type { Router } from '../routers/types.ts';

/** Which cases a job pays a model for. Offline routers are free, and get every case whatever the share. */
export type Share = (one: Case) => boolean;

export const ALL_CASES: Share = () => true;
export const NO_CASES: Share = () => false;

export function isInShare(one: Case, router: Router, share: Share): boolean {
  return router.offline || share(one);
}

/** One of several jobs that split the samples among them. `index` starts at 1. */
export interface Shard {
  index: number;
  count: number;
}

/** Shares go by the message, so that no two shards take the same sample. */
export function shareOf({ index, count }: Shard): Share {
  return ({ message }) => Number.parseInt(hash(message).slice(0, 8), 16) % count === index - 1;
}
