import { best } from '../../overlap/term-index.ts';
import type { Tool } from '../../toolset/types.ts';
import type { Pick } from '../types.ts';

const RANKED = 20;

/** The best tool that scores above `floor`. A lead of less than `margin` over a rival or the floor is close. */
export function choose(tools: readonly Tool[], scores: Float64Array, floor: number, margin: number): Pick {
  const ranking = best(scores, RANKED, (a, b) => tools[a]!.name < tools[b]!.name).map((at) => ({
    tool: tools[at]!.name,
    score: scores[at]!,
  }));
  const [first, second] = ranking;
  if (!first) return { calls: [], ranking, close: false };
  if (first.score <= floor) return { calls: [], ranking, close: floor - first.score < margin };
  const lead = first.score - Math.max(floor, second?.score ?? floor);
  return { calls: [{ name: first.tool }], ranking, close: lead < margin };
}
