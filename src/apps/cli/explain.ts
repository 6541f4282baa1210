import { RULES } from '../../analyze/rules/index.ts';
import { InputError } from '../../model/errors.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { ruleBlocks, ruleIndex } from '../../report/rules.ts';
import { show } from './console.ts';
import type { Handler } from './flags.ts';

export const explain: Handler = async ({ args: [typed], flags, out }) => {
  const rule = RULES.find(({ id }) => id === typed?.toLowerCase());
  if (typed !== undefined && !rule) {
    throw new InputError(
      `There is no rule \`${typed}\`.`,
      didYouMean(
        typed,
        RULES.map(({ id }) => id),
        'Run `toolshift explain` for the list.',
      ),
    );
  }
  const rules = (rule ? [rule] : RULES).map(({ id, severity, doc }) => ({ id, severity, ...doc }));
  const result = { version: 1, rules, gaps: [], notices: [] };
  await show(out, flags.format, result, () => (rule ? ruleBlocks(rule) : ruleIndex(RULES)));
  return 0;
};
