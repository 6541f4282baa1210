// The OpenAI Agents SDK (https://openai.github.io/openai-agents-js/guides/agents/).

import { merged } from '../../../evaluator/collections.ts';
import { optionsOf } from '../../../frameworks/fields.ts';
import { allOf } from '../../../frameworks/markers.ts';
import { agentAsTool, openaiAgent, type AgentsSdk } from '../../../frameworks/openai-agents.ts';
import { originOf, shown } from '../../../values.ts';
import type { Framework } from '../../types.ts';

const SDK: AgentsSdk = { lowersNames: false, titlesDefaultInput: false };

const AGENT_USE = /\b(?:Realtime)?Agent(?:\.create)?\s*[(<]|\.asTool\(|handoffs/;
const AGENT_OPTION = /\b(?:tools|handoffs|handoffDescription|asTool|instructions)\b/;

export const openaiAgents: Framework = {
  marker: allOf(AGENT_USE, AGENT_OPTION),
  call: (call) => {
    const { callee, name, at, run } = call;
    const receiver = shown(call.receiver);
    if (!originOf(callee).startsWith('@openai/agents')) return undefined;
    if (receiver?.kind === 'dict' && name === 'asTool')
      return agentAsTool(receiver, optionsOf(call), at, run, SDK);
    if (receiver?.kind === 'dict' && name === 'clone')
      return openaiAgent(merged(run, receiver, optionsOf(call)), call, SDK);
    return /Agent(\.create)?$/.test(originOf(callee)) ? openaiAgent(optionsOf(call), call, SDK) : undefined;
  },
};
