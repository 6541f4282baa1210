import type { Variable } from '../tree.ts';
import type { Value } from '../values.ts';
import { evaluate } from './expressions.ts';
import type { LexicalScope } from './scope.ts';

/** The arguments of a parameter's or field's first attribute of this name. Undefined if it has none. */
export function attributeArguments(
  { attributes }: Variable,
  name: string,
  scope: LexicalScope,
): Value[] | undefined {
  return attributes?.find((attribute) => attribute.name === name)?.args.map((arg) => evaluate(arg, scope));
}
