// LangChain and LangGraph (https://docs.langchain.com/oss/javascript/langchain/tools).
import type { AgentParts } from '../../../definitions/collector.ts';
import { fieldsOf, optionsOf, partsOf } from '../../../frameworks/fields.ts';
import { NOTHING, dict, originOf, stringOf, type Dict } from '../../../values.ts';
import type { Framework } from '../../types.ts';

export const langchain: Framework = {
  marker:
    /\btool\(\s*(?:async\b|\(|\w+\s*(?:,|=>)|function\b)|Dynamic(?:Structured)?Tool\b|\bcreate(?:React|ToolCalling|Deep)?Agent\(/,
  call: (call) => {
    const { callee, name, at, run } = call;
    if (!/^(@langchain\/|langchain|deepagents)/.test(originOf(callee))) return undefined;
    if (/^(tool|Dynamic(Structured)?Tool)$/.test(name)) {
      const value: Dict = { ...optionsOf(call, name === 'tool' ? 1 : 0), label: undefined };
      run.collector.addTool({ at, value, certain: true, read: () => partsOf(value, at, run) });
      return value;
    }
    if (!/^create\w*Agent$/.test(name)) return undefined;
    const field = fieldsOf(optionsOf(call), at, run);
    const value: Dict = { ...dict(), type: callee };
    const read = (): AgentParts => ({
      name: stringOf(field('name')) ?? value.label,
      system: field('systemprompt', 'prompt', 'statemodifier', 'messagemodifier'),
      tools: [field('tools') ?? NOTHING],
    });
    run.collector.addAgent({ at, value, read });
    return value;
  },
};
