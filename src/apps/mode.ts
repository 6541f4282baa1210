import { InputError } from '../model/errors.ts';
import { withoutVerdict } from '../model/verdict.ts';
import { runReview, type Reviewer } from '../review/review.ts';
import { ALL_CASES, NO_CASES, shareOf, type Shard, type Share } from '../route/choose/share.ts';

/** The flags or inputs, as typed, that ask for something other than a whole review. */
export interface TypedMode {
  shard?: string;
  dryRun?: boolean;
}

/** The entry points that those flags stand for. */
export interface Mode {
  review: Reviewer;
  /** The cases that a push samples to warm the cache. */
  share: Share;
  /** Whether its result is one to post. */
  posts: boolean;
  /** The job after the shards saves all their samples. One shard's would hide those from the next run. */
  savesCache: boolean;
}

function parseShard(typed: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(typed.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(
    `\`shard\` cannot be \`${typed}\`.`,
    'Write it as `I/N` with I from 1 to N, such as `2/4`.',
  );
}

export function modeOf({ shard: typedShard, dryRun }: TypedMode): Mode {
  const shard = typedShard === undefined ? undefined : parseShard(typedShard);
  if (dryRun) {
    const review: Reviewer = async (request, host) => {
      const estimate = await (await import('../review/estimate.ts')).estimateReview(request, host);
      return shard ? withoutVerdict(estimate) : estimate;
    };
    return { review, share: NO_CASES, posts: false, savesCache: !shard };
  }
  if (!shard) return { review: runReview, share: ALL_CASES, posts: true, savesCache: true };
  const review: Reviewer = async (request, host) =>
    (await import('../review/shard.ts')).sampleShard(shard, request, host);
  return { review, share: shareOf(shard), posts: false, savesCache: false };
}
