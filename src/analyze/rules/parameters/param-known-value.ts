import type { Rule } from '../types.ts';
import { eachParameter } from './each-parameter.ts';

const SECRET =
  /^(?:(?:api|secret|license) ?key|(?:api|access|auth|bearer|session|oauth|refresh) ?token|client secret|authorization)$/;
const SESSION_VALUE =
  /^(?:tenant(?: id)?|(?:current|caller|my|authenticated|requesting) (?:user|account|customer)(?: id)?)$/;
/** Known to the application only if the description says that it is the caller's own. */
const IDENTITY = /^(?:user|customer|account|org|organization|workspace|session)(?: ?(?:id|name|email))?$/;
const MEANS_THE_CALLER =
  /\b(?:current(?:ly)?|authenticated|(?:logged|signed)[ -]in|calling|caller|requesting|making (?:the|this) request|your)\b/i;
/** In "Defaults to the current user" the parameter is for naming someone else. */
const FALLBACK = /\b(?:default|omit|if|leave)/i;

export const paramKnownValue: Rule = {
  id: 'param-known-value',
  severity: 'note',
  doc: {
    summary:
      'The model is asked for a value that the application already has: a key, a token, the tenant or the signed-in user.',
    why: "The model can get it wrong, or be talked into sending someone else's. A secret also ends up in the transcript.",
    fix: 'Take the parameter out of the schema, and fill it in on the server.',
    example: { bad: 'list_orders(tenant_id, api_key, status)', good: 'list_orders(status)' },
  },
  check: eachParameter(({ label, words, description, depth }) => {
    const name = words.join(' ');
    const own = IDENTITY.test(name) && MEANS_THE_CALLER.test(description.split(FALLBACK)[0] ?? '');
    if (depth > 0 || !(SECRET.test(name) || SESSION_VALUE.test(name) || own)) return undefined;
    const risk = SECRET.test(name)
      ? 'The secret has to be in the conversation, where it can leak.'
      : "The model can get it wrong, or be talked into sending someone else's.";
    return {
      message: `${label} asks the model for a value that the application already knows. ${risk}`,
      remedy: 'Take it out of the schema, and fill it in on the server.',
    };
  }),
};
