import { terms } from '../../../model/text/words.ts';
import type { Rule } from '../types.ts';
import { eachParameter, hasType } from './each-parameter.ts';

const VAGUE_WORD =
  /^(?:data|value|val|input|info|args?|params?|options?|payload|obj|object|item|thing|flag|str|type|mode)\d*$/;
/** Each could be an id, a name or an address. */
const ENTITY =
  /^(?:user|customer|account|project|team|member|employee|client|contact|order|product|recipient)$/;
const SAYS_WHICH =
  /\b(?:ids?|identifier|\w*name|email|login|handle|slug|key|number|uuid|url|path|address|code|sku|e\.g|example)\b/i;

export const paramAmbiguous: Rule = {
  id: 'param-ambiguous',
  severity: 'note',
  doc: {
    summary:
      'A parameter is called `data`, `value` or the like, or `user` where an id, a name or an address could be meant, and its description does not settle it.',
    why: 'The model sends a name where an id is wanted, or the wrong thing altogether.',
    fix: 'Rename it to say what it holds.',
    example: {
      bad: '"user": { "description": "The user." }',
      good: '"user_email": { "description": "The address that the user signs in with." }',
    },
  },
  check: eachParameter((parameter) => {
    const { label, key, description, elsewhere, english, depth, schema } = parameter;
    if (!english || depth > 0 || !hasType(parameter, 'string') || schema.format || schema.pattern)
      return undefined;
    if (ENTITY.test(key) && !SAYS_WHICH.test(`${description} ${elsewhere}`)) {
      return {
        message: `${label} does not say whether it takes an id, a name or something else. The model will send whichever it has.`,
        remedy: `Rename it, as in \`${key}_id\`, or say which in its description.`,
      };
    }
    if (!VAGUE_WORD.test(key) || terms(description).filter((term) => !VAGUE_WORD.test(term)).length > 1)
      return undefined;
    return {
      message: `The name of ${label} does not say what it holds, and its description does not make up for it. The model has to guess.`,
      remedy: 'Name it for its content.',
    };
  }),
};
