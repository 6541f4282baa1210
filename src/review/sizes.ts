import { budgeted } from '../analyze/rules/definitions/token-budget.ts';
import { measureTokens } from '../analyze/tokens/measure.ts';
import type { ToolsetSide } from '../model/evidence.ts';
import type { Sizes } from '../model/results.ts';
import type { TokenReport } from '../model/tokens.ts';
import { blankSide, type Survey } from '../read/sides/survey.ts';

export function measureAlone(side: ToolsetSide, { host }: Survey): Promise<TokenReport[]> {
  return measureTokens(blankSide(side), side, new Map(), host.now());
}

export async function measureSizes(found: Survey): Promise<Sizes> {
  const toolsets: Sizes['toolsets'] = [];
  for (const { side } of found.toolsets) {
    const { models, maxTotal } = side.settings.tokens;
    const tokens = await measureAlone(side, found);
    const overBudget = budgeted(tokens, models).some(({ head }) => head > (maxTotal ?? Infinity));
    toolsets.push({ name: side.name, maxTotal, overBudget, tokens });
  }
  return { version: 1, failOn: found.run.failOn, toolsets, ...found.log };
}
