import type { Evidence } from '../../../model/evidence.ts';
import { canonical } from '../../../model/text/hash.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { baseToolsByHeadName } from '../base-tools.ts';
import { isResolved } from '../each-tool.ts';
import type { Rule, RuleReport } from '../types.ts';
import { describedParameters, eachParameter, type DescribedParameter } from './each-parameter.ts';

/** Words that fit a parameter of any tool. */
const EMPTY_WORD =
  /^(?:data|val|input|info|args?|arguments|params?|parameters|options?|opts|payload|obj|object|item|thing|entity|str|string|type|kind|mode|flags?|spec|config|settings|extra|other)?\d*$/;
/** Words with several readings, which the tool's description may settle by using them. */
const OPEN_WORD =
  /^(?:value|key|ref|target|source|action|operation|method|format|filter|level|scope|status|state|code|token|context|resource|selector|expression)$/;
const ABBREVIATION = /^(?:[a-z]{1,3}|[b-df-hj-np-tv-xz]{4,5})$/;
const WELL_KNOWN =
  /^(?:[qxyz]|ids?|ip|to|b?cc|db|ur[il]|sql|html|xml|csv|css|pdf|sha|sku|zip|tag|day|age|lat|lon|lng|org|app|job|pod|dir|cmd|cwd|pid|uid|msg|min|max|top|end|row|env)$/;

/** Whether the name leaves open what to send, as `data`, `arg1` and `tz` do and `org_slug` does not. */
function explainsNothing({ words, elsewhere }: DescribedParameter): boolean {
  const name = words.join(' ');
  if (OPEN_WORD.test(name)) return elsewhere === '';
  return words.every((word) => EMPTY_WORD.test(word)) || (ABBREVIATION.test(name) && !WELL_KNOWN.test(name));
}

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

function isUndescribed(parameter: DescribedParameter): boolean {
  const { tool, description, forms, items, schema } = parameter;
  if (description !== '' || explainedElsewhere(parameter) || !isResolved(tool, ['description'])) return false;
  // A constant needs no words, and an object is explained by its fields.
  if (Array.isArray(schema.enum) && schema.enum.length === 1) return false;
  return ![...forms, ...items].some(({ parts }) => parts.some((part) => part.schema.properties));
}

/** Whether every call needs a value that only a guess can give. */
function mustBeGuessed(parameter: DescribedParameter): boolean {
  const { schema, depth, required } = parameter;
  const shown = ['enum', 'format', 'pattern', 'examples', 'default'].some(
    (keyword) => schema[keyword] && canonical(schema[keyword]) !== '[]',
  );
  return required && depth === 0 && !shown && explainsNothing(parameter);
}

/** The descriptions that the change deletes. */
function lostDescriptions(evidence: Evidence): RuleReport[] {
  const earlier = baseToolsByHeadName(evidence);
  return eachParameter((parameter) => {
    const { tool, name, label } = parameter;
    const old = earlier.get(tool.name);
    if (!old || !isUndescribed(parameter)) return undefined;
    const lost = describedParameters(old, evidence.base).find((own) => own.name === name)?.description;
    if (!lost) return undefined;
    return {
      message: `${label} has lost its description: "${clipped(lost, 100)}"`,
      remedy: 'Put it back.',
    };
  })(evidence.head);
}

export const paramUndescribed: Rule = {
  id: 'param-undescribed',
  severity: 'warning',
  doc: {
    summary:
      "A parameter has no description, in the schema or in the tool's text. It is a warning if the change deletes the description, or if the parameter is required and nothing shows what to send: a name such as `data` or `ref`, with no enum, format or default. Otherwise it is a note.",
    why: 'The model guesses the meaning from the name, and sends a plausible wrong value.',
    fix: 'Say what the value is, and where the model gets it.',
    example: {
      bad: '"ref": { "type": "string" }',
      good: '"ref": { "type": "string", "description": "A branch, tag or commit id." }',
    },
  },
  check: eachParameter((parameter) => {
    if (!isUndescribed(parameter)) return undefined;
    const remedy = 'Say what the value is, and where the model gets it.';
    return mustBeGuessed(parameter)
      ? {
          message: `${parameter.label} is required, has no description, and its name does not say what to send.`,
          remedy,
          // The tool's name often settles it, as for the `code` of `create_item`.
          quiet: OPEN_WORD.test(parameter.words.join(' ')),
        }
      : { message: `${parameter.label} has no description.`, remedy, severity: 'note' };
  }),
  compare: lostDescriptions,
};
