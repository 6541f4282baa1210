import { canonical } from '../../../model/text/hash.ts';
import { isResolved } from '../each-tool.ts';
import type { Rule } from '../types.ts';
import { eachParameter, type DescribedParameter } from './each-parameter.ts';

/** A model fills these in rightly from the name alone. */
const SELF_EXPLANATORY =
  /^(?:latitude|longitude|title|message|content|text|body|\w+ name|max (?:count|results))$/;

/** The tool's description explains it by name, and does not merely use the same word. */
function explainedElsewhere({ key, words, elsewhere, depth }: DescribedParameter): boolean {
  if (elsewhere === '') return false;
  if (words.length > 1 || depth > 0) return true;
  return [
    `${key}:`,
    `${key} (`,
    `${key} -`,
    `${key}=`,
    `\`${key}\``,
    `'${key}'`,
    `"${key}"`,
    `${key} parameter`,
  ].some((mark) => elsewhere.includes(mark));
}

export const paramUndescribed: Rule = {
  id: 'param-undescribed',
  severity: 'warning',
  doc: {
    summary:
      "A parameter has no description, in the schema or in the tool's text. It is a note for a nested field, or one whose name, enum, format or default shows what to send.",
    why: 'The model guesses the meaning from the name, and sends a plausible wrong value.',
    fix: 'Say what the value is, and where the model gets it.',
    example: {
      bad: '"ref": { "type": "string" }',
      good: '"ref": { "type": "string", "description": "A branch, tag or commit id." }',
    },
  },
  check: eachParameter((parameter) => {
    const { tool, label, description, forms, items, schema, depth } = parameter;
    if (description !== '' || explainedElsewhere(parameter) || !isResolved(tool, ['description']))
      return undefined;
    // A constant needs no words, and an object is explained by its fields.
    if (Array.isArray(schema.enum) && schema.enum.length === 1) return undefined;
    if ([...forms, ...items].some(({ parts }) => parts.some((part) => part.schema.properties)))
      return undefined;
    const shown = ['enum', 'format', 'pattern', 'examples', 'default'].some(
      (keyword) => schema[keyword] && canonical(schema[keyword]) !== '[]',
    );
    const evident = depth > 0 || shown || SELF_EXPLANATORY.test(parameter.words.join(' '));
    return {
      ...(evident && { severity: 'note' }),
      message: `${label} has no description. The model has to guess what to send from the name.`,
      remedy: 'Say what the value is, and where the model gets it.',
    };
  }),
};
