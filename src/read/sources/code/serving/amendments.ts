// What a program does to a tool after registering it, in any of the SDKs.

import type { Amendment } from '../definitions/collector.ts';
import { asList } from '../evaluator/collections.ts';
import type { Framework } from '../languages/types.ts';
import { isFalse, nameOf, originOf, shown, stringOf, type EvaluatedCall, type Value } from '../values.ts';

const REMOVES_BY_NAME = /^(remove_tool|removeTools?|DeleteTools|RemoveTools)$/;
const REGISTERS = /^(registerTool|tool|add_tool)$/;
/** These return only when the server stops. */
const SERVES = /^(run|Run|ServeStdio)$/;
const MCP_ORIGIN = /mcp/i;

type Change = Pick<Amendment, 'kind' | 'server' | 'names' | 'func' | 'fields'>;

function namesIn(values: readonly (Value | undefined)[], { at }: EvaluatedCall): string[] {
  return values
    .flatMap((value) => (value?.kind === 'list' && !value.condition ? asList(value, at).items : [value]))
    .flatMap((value) => stringOf(value) ?? []);
}

/** The tool that a registration's result stands for. */
function registered(handle: Value | undefined, call: EvaluatedCall): Omit<Change, 'kind'> | undefined {
  if (handle?.kind === 'function') return { names: [], func: handle.node };
  if (handle?.kind !== 'unknown' || !handle.args || !REGISTERS.test(nameOf(handle))) return undefined;
  const server = handle.of?.kind === 'unknown' ? handle.of.of : undefined;
  return { server, names: namesIn(handle.args.slice(0, 1), call) };
}

function changeOf(call: EvaluatedCall): Change | undefined {
  const { callee, name, receiver, args, named } = call;
  if (REMOVES_BY_NAME.test(name))
    return { kind: 'remove', server: receiver, names: namesIn([...args, named.get('name')], call) };
  if (SERVES.test(name) && MCP_ORIGIN.test(originOf(callee)))
    return { kind: 'serve', server: name === 'ServeStdio' ? args[0] : receiver, names: [] };
  if (name === 'disable' && named.size > 0) {
    // FastMCP 3 takes names, or keys such as `tool:search`.
    const keys = namesIn([named.get('keys')], call).flatMap((key) => /^tool:([^@]+)/.exec(key)?.[1] ?? []);
    return { kind: 'disable', server: receiver, names: [...namesIn([named.get('names')], call), ...keys] };
  }
  if (name !== 'remove' && name !== 'disable' && name !== 'update') return undefined;
  const tool = registered(receiver, call);
  if (!tool) return undefined;
  if (name !== 'update') return { ...tool, kind: name };
  const fields = shown(args[0]);
  if (fields?.kind !== 'dict') return undefined;
  return isFalse(fields.entries.get('enabled'))
    ? { ...tool, kind: 'disable' }
    : { ...tool, kind: 'update', fields };
}

export const amendments: Framework = {
  marker: /\.(?:remove_tool|removeTools?|DeleteTools|RemoveTools)\(|\.disable\((?:\)|names|keys)/,
  call: (call) => {
    const change = call.callee.kind === 'unknown' ? changeOf(call) : undefined;
    if (change) call.run.collector.addAmendment({ ...change, at: call.at });
    return undefined;
  },
};
