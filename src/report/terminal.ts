import type { Review } from '../model/review.ts';
import { NO_LIMITS } from './blocks.ts';
import { reviewBlocks } from './review.ts';
import { writeTerminal, type Terminal } from './write-terminal.ts';

export function renderTerminal(review: Review, terminal: Terminal): Promise<string> {
  return writeTerminal(reviewBlocks(review, { unfolded: true }, NO_LIMITS), terminal);
}
