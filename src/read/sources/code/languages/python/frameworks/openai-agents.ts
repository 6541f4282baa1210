// The OpenAI Agents SDK (https://openai.github.io/openai-agents-python/tools/).

import type { ToolParts } from '../../../definitions/collector.ts';
import { merged } from '../../../evaluator/collections.ts';
import { fieldsOf } from '../../../frameworks/fields.ts';
import { allOf, anyOf } from '../../../frameworks/markers.ts';
import { agentAsTool, openaiAgent, type AgentsSdk } from '../../../frameworks/openai-agents.ts';
import { extended, strictly } from '../../../library/schemas.ts';
import {
  dict,
  isFalse,
  originOf,
  record,
  shown,
  stringOf,
  type Dict,
  type EvaluatedCall,
} from '../../../values.ts';
import type { Framework } from '../../types.ts';
import { decorationOf, functionParts, type Decoration } from '../functions.ts';

const SDK: AgentsSdk = { lowersNames: true, titlesDefaultInput: true };

function read({ func, options }: Decoration, { at, run }: EvaluatedCall): ToolParts {
  const option = fieldsOf(options, at, run);
  const usesDocstring = !isFalse(option('usedocstringinfo'));
  const parts = functionParts(func, {
    titles: 'all',
    inline: false,
    plainAnnotations: true,
    seesWrappers: true,
    describe: usesDocstring ? ({ summary }) => summary : undefined,
  });
  const name = option('nameoverride') ?? parts.name;
  const schema = extended(parts.inputSchema, { title: `${stringOf(name)}_args` });
  return {
    name,
    description: option('descriptionoverride') ?? (usesDocstring ? parts.description : undefined),
    inputSchema: isFalse(option('strictmode')) ? schema : strictly(schema, run),
    strict: option('strictmode') ?? { kind: 'scalar', value: true },
    deferred: option('deferloading'),
  };
}

const TOOL_OR_HANDOFF = /\bfunction_tool\b|\.as_tool\(|\.handoffs\b/;
const AGENT = allOf(/Agent(?:\[[\w., ]*\])?\(/, /\b(?:tools|handoffs|handoff_description|instructions)\s*=/);

export const openaiAgents: Framework = {
  marker: anyOf(TOOL_OR_HANDOFF, AGENT),
  call: (call) => {
    const { callee, name, args, named, at, run } = call;
    if (callee.kind !== 'unknown') return undefined;
    const decoration = name === 'function_tool' ? decorationOf(call) : undefined;
    if (decoration) {
      const value = call.decorates ? decoration.func : dict();
      run.collector.addTool({ at, value, certain: true, read: () => read(decoration, call) });
      return value;
    }
    if (!originOf(callee).startsWith('agents.')) return undefined;
    const receiver = shown(call.receiver);
    const options = (positional: Parameters<typeof record>[0]): Dict =>
      merged(run, record(positional), dict(named));
    if (receiver?.kind === 'dict' && name === 'as_tool')
      return agentAsTool(receiver, options({ tool_name: args[0], tool_description: args[1] }), at, run, SDK);
    if (receiver?.kind === 'dict' && name === 'clone')
      return openaiAgent(merged(run, receiver, dict(named)), call, SDK);
    return /^(Realtime|Sandbox)?Agent$/.test(name)
      ? openaiAgent(options({ name: args[0] }), call, SDK)
      : undefined;
  },
};
