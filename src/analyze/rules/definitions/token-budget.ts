import { grouped, listed, signed } from '../../../model/text/phrases.ts';
import type { TokenReport } from '../../../model/tokens.ts';
import type { RuleReport, Rule } from '../types.ts';

/** A budget is in one model's tokens, so the models that are shown only for comparison do not count. */
export function budgeted(reports: readonly TokenReport[], namedModels: readonly string[]): TokenReport[] {
  return reports.slice(0, namedModels.length > 0 ? undefined : 1);
}

/** The tool that grew most, and a remedy that names the top three. */
function grownMost({ tools }: TokenReport): Pick<RuleReport, 'tool' | 'remedy'> {
  const grown = tools
    .filter(({ base, head }) => head > base)
    .toSorted((a, b) => b.head - b.base - (a.head - a.base))
    .map(({ tool }) => tool);
  const shorten = grown.length > 0 ? listed(grown.slice(0, 3), 'or') : 'the definitions';
  return { tool: grown[0], remedy: `Shorten ${shorten}, or raise the budget in toolshift.yml.` };
}

export const tokenBudget: Rule = {
  id: 'token-budget',
  severity: 'error',
  doc: {
    summary:
      'The definitions grow past `tokens.max-total`, or by more than `tokens.max-increase`. Over the total, a decrease passes.',
    why: 'Every request pays for every definition, whichever tool it uses.',
    fix: 'Shorten or defer definitions, or raise the budget.',
  },
  compare: ({ tokens, head }) => {
    const { models, maxTotal = Infinity, maxIncrease = Infinity } = head.settings.tokens;
    return budgeted(tokens, models).flatMap((report) => {
      const increase = report.head - report.base;
      const total = {
        key: `total ${report.model}`,
        existing: increase <= 0,
        message: `The definitions take ${grouped(report.head)} tokens on \`${report.model}\` (${signed(increase)}), and \`max-total\` is ${grouped(maxTotal)}.`,
      };
      const growth = {
        key: `increase ${report.model}`,
        message: `Every request grows by ${grouped(increase)} tokens on \`${report.model}\`, and \`max-increase\` is ${grouped(maxIncrease)}.`,
      };
      const broken = [
        ...(report.head > maxTotal ? [total] : []),
        ...(increase > maxIncrease ? [growth] : []),
      ];
      return broken.map((budget) => ({ ...grownMost(report), ...budget }));
    });
  },
};
