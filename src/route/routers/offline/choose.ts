import { topIndexes } from '../../../analyze/overlap/term-index.ts';
import type { ToolPick } from '../../../model/pick.ts';
import type { Tool } from '../../../model/tool.ts';

const RANKED = 20;

/**
 * The best tool, if its `fit` is above 0, and otherwise none. Equal scores go by name. What came within `margin`
 * of being picked is a rival.
 */
export function choose(
  tools: readonly Tool[],
  scores: Float64Array,
  fit: (at: number) => number,
  margin: number,
): ToolPick {
  const places = topIndexes(scores, RANKED, (a, b) => tools[a]!.name < tools[b]!.name);
  const ranking = places.map((at) => ({ tool: tools[at]!.name, score: scores[at]! }));
  const [first] = ranking;
  if (!first) return { calls: [], ranking, rivals: [] };
  const leaders = ranking
    .filter(({ score }) => score > 0 && first.score - score < margin)
    .map(({ tool }) => tool);
  const fits = fit(places[0]!);
  const undecided = Math.abs(fits) < margin;
  if (fits <= 0) return { calls: [], ranking, rivals: undecided ? leaders : [] };
  return {
    calls: [{ name: first.tool }],
    ranking,
    rivals: [...leaders.slice(1), ...(undecided ? [null] : [])],
  };
}
