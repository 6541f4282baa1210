import type { Finding } from '../../model/finding.ts';
import type { TokenReport } from '../../model/tokens.ts';
import { filesOf } from '../../read/sides/load-tools.ts';
import type { Survey } from '../../read/sides/survey.ts';
import { lint } from '../../review/lint.ts';
import { measureAlone } from '../../review/sizes.ts';
import { testCases } from '../../review/test-run.ts';

export interface Inventory {
  name: string;
  tools: number;
  files: string[];
  cases: number;
  routing: { router: string; passed: number; total: number }[];
  tokens: TokenReport[];
}

export interface FirstReview {
  toolsets: Inventory[];
  findings: Finding[];
}

/** With no change to review yet: what there is, what it costs, how it routes, and what the rules say of it. */
export async function firstReview(found: Survey): Promise<FirstReview> {
  const canRoute = found.log.gaps.length === 0 && found.toolsets.some(({ side }) => side.cases.length > 0);
  const runs = canRoute ? (await testCases(found)).cases : [];
  const toolsets: Inventory[] = [];
  for (const { side, source } of found.toolsets) {
    const own = runs.filter(({ toolset }) => toolset === side.name);
    const routing = [...new Set(own.map(({ router }) => router))].map((router) => {
      const routed = own.filter((run) => run.router === router);
      return { router, passed: routed.filter(({ ok }) => ok).length, total: routed.length };
    });
    toolsets.push({
      name: side.name,
      tools: side.tools.length,
      files: [...filesOf([source])].toSorted(),
      cases: side.cases.length,
      routing,
      tokens: await measureAlone(side, found),
    });
  }
  const { findings } = await lint(found);
  return { toolsets, findings: findings.filter(({ rule }) => rule !== 'routing-uncovered') };
}
