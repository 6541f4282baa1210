// What the OpenAI Agents SDK does alike in Python and in JavaScript.
import type { AgentParts, ToolParts } from '../definitions/collector.ts';
import { asList } from '../evaluator/collections.ts';
import type { Run } from '../evaluator/run.ts';
import { asText, joined, reworded } from '../evaluator/texts.ts';
import type { Site } from '../tree.ts';
import {
  dict,
  list,
  nameOf,
  NOTHING,
  present,
  record,
  stringOf,
  text,
  type EvaluatedCall,
  type Dict,
  type TextValue,
  type Value,
} from '../values.ts';
import { fieldsOf, schemaOf } from './fields.ts';

/** An agent is held as its options, so that `agent.handoffs.append(other)` is an ordinary change to a list. */
export function openaiAgent(options: Dict, { callee, at, run }: EvaluatedCall): Dict {
  const value: Dict = { ...dict(options.entries), keys: options.keys, at, type: callee };
  for (const name of ['tools', 'handoffs'])
    if (!present(value.entries.get(name))) value.entries.set(name, list([]));
  const read = (): AgentParts => {
    const field = fieldsOf(value, at, run);
    return {
      name: stringOf(field('name')) ?? value.label,
      system: field('instructions'),
      tools: [field('tools') ?? NOTHING],
      handoffs: handoffsOf(field('handoffs'), at, run),
    };
  };
  run.collector.addAgent({ at, value, read });
  return value;
}

function functionStyle(name: Value, at: Site): TextValue {
  const given = asText(name, at);
  const plain = given.text.replace(/[^a-zA-Z0-9…]/g, '_');
  return reworded(given, at.file.language.emptyIsFalse ? plain.toLowerCase() : plain);
}

function handoffsOf(handoffs: Value | undefined, at: Site, run: Run): (ToolParts & { at: Site })[] {
  return (handoffs ? asList(handoffs, at).items : []).flatMap((item) => {
    const wrapper = item.kind === 'unknown' && /handoff$/i.test(nameOf(item)) ? item : undefined;
    const target = wrapper ? (wrapper.named?.get('agent') ?? wrapper.args?.[0]) : item;
    const option = fieldsOf(wrapper?.args?.[1] ?? dict(wrapper?.named), at, run);
    const field = fieldsOf(target, at, run);
    const name = field('name');
    if (!name || target?.kind !== 'dict') return [];
    const description = [
      text('Handoff to the '),
      name,
      text(' agent to handle the request. '),
      field('handoffdescription') ?? text(''),
    ];
    const empty = record({
      type: 'object',
      properties: dict(),
      required: list([]),
      additionalProperties: false,
    });
    return {
      at: wrapper?.at ?? target.at ?? at,
      name: option('toolnameoverride') ?? joined([text('transfer_to_'), functionStyle(name, at)], at),
      description: option('tooldescriptionoverride') ?? joined(description, at),
      inputSchema: schemaOf(option('inputtype'), at, run) ?? empty,
    };
  });
}

/** The tool that `as_tool` makes of an agent. */
export function agentAsTool(agent: Dict, options: Dict, at: Site, run: Run): Dict {
  const option = fieldsOf(options, at, run);
  const name = agent.entries.get('name');
  const isPython = at.file.language.emptyIsFalse;
  const input = record({
    type: 'object',
    ...(isPython
      ? { title: 'AgentAsToolInput', description: 'Default input schema for agent-as-tool calls.' }
      : {}),
    properties: record({ input: record({ type: 'string', title: isPython ? 'Input' : undefined }) }),
    required: list([text('input')]),
    additionalProperties: false,
  });
  const value = dict();
  const read = (): ToolParts => ({
    name: option('toolname') ?? (name && functionStyle(name, at)),
    description: option('tooldescription'),
    inputSchema: schemaOf(option('parameters'), at, run) ?? input,
  });
  run.collector.addTool({ at, value, certain: true, read });
  return value;
}
