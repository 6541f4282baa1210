import { invoke, NO_NAMES } from '../evaluator/calls.ts';
import { asList } from '../evaluator/collections.ts';
import { NOTHING, type EvaluatedCall, type Value } from '../values.ts';
import type { BuiltinMethods } from './methods.ts';
import { table } from './table.ts';

type Arguments = Pick<EvaluatedCall, 'args' | 'named'>;

function followedBy(first: Arguments | undefined, second: Arguments): Arguments {
  return {
    args: [...(first?.args ?? []), ...second.args],
    named: new Map([...(first?.named ?? []), ...second.named]),
  };
}

/** What calls `target` with these arguments before its own. */
export function withArguments(target: Value, preset: Arguments): Value {
  if (preset.args.length + preset.named.size === 0) return target;
  if (target.kind === 'function')
    return { ...target, entries: new Map(target.entries), preset: followedBy(target.preset, preset) };
  return {
    kind: 'native',
    wraps: target,
    call: (call) => invoke({ ...call, ...followedBy(preset, call), callee: target, receiver: undefined }),
  };
}

function boundTo(target: Value, self: Value | undefined): Value {
  return target.kind === 'function' ? { ...target, self } : target;
}

function called(target: Value, args: Value[], call: EvaluatedCall): Value {
  return invoke({ ...call, callee: boundTo(target, call.args[0]), name: '', receiver: undefined, args });
}

export const FUNCTION_METHODS: BuiltinMethods<Value> = table<(target: Value, call: EvaluatedCall) => Value>({
  bind: (target, { args: [self, ...args] }) =>
    withArguments(boundTo(target, self), { args, named: NO_NAMES }),
  call: (target, call) => called(target, call.args.slice(1), call),
  apply: (target, call) => called(target, asList(call.args[1] ?? NOTHING, call.at).items, call),
});
