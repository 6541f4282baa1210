import type { FailOn } from '../config/types.ts';
import { budgeted } from '../rules/definitions/token-budget.ts';
import { measureTokens } from '../tokens/measure.ts';
import type { TokenReport } from '../tokens/types.ts';
import { blankSide, type Survey } from './survey.ts';
import type { Log } from './types.ts';
import type { Side } from './evidence.ts';

export interface Sizes extends Log {
  version: 1;
  failOn: FailOn;
  /** As in a review whose base has no tools. */
  toolsets: { name: string; maxTotal?: number; overBudget: boolean; tokens: TokenReport[] }[];
}

export function measureAlone(side: Side, { host }: Survey): Promise<TokenReport[]> {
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
