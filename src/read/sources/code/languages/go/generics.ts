// Go infers a generic wrapper's type arguments from the handler that it is given, and the schema comes from those.

import { codeAt } from '../../comments.ts';
import { evaluate } from '../../evaluator/expressions.ts';
import type { FunctionExpr } from '../../tree.ts';
import { shown, type Func, type Value } from '../../values.ts';

/** Captures the parameters and the results of a function type. */
const FUNCTION_TYPE = /^func\s*\(([^()]*)\)(.*)$/s;
/** Captures the type arguments of a named handler type, which are its input and then its output. */
const NAMED_TYPE = /^[\w.]+\[(.*)\]$/s;

function positionOf(name: string, list: string): number {
  return list.split(',').findIndex((part) => new RegExp(String.raw`\b${name}[\s)]*$`).test(part));
}

/** What `name` stands for, where a parameter of the `declared` type is given this handler. */
function inferredFrom(name: string, declared: string, { node, scope }: Func): Value | undefined {
  const results = node.returns?.kind === 'list' ? node.returns.items : [];
  const [, inputs, outputs = ''] = FUNCTION_TYPE.exec(declared) ?? [];
  const type =
    inputs === undefined
      ? [node.params.at(-1)?.type, results.at(-2)][positionOf(name, NAMED_TYPE.exec(declared)?.[1] ?? '')]
      : (node.params[positionOf(name, inputs)]?.type ?? results[positionOf(name, outputs)]);
  return type && evaluate(type, scope);
}

export function typeArgument(
  name: string,
  { params }: FunctionExpr,
  args: readonly Value[],
): Value | undefined {
  for (const [index, { type }] of params.entries()) {
    const [given, declared] = [shown(args[index]), type ? codeAt(type.at) : ''];
    const isOwnType = given?.kind === 'dict' && declared.replace('*', '') === name;
    const found = given?.kind === 'function' ? inferredFrom(name, declared, given) : isOwnType && given.type;
    if (found) return found;
  }
  return undefined;
}
