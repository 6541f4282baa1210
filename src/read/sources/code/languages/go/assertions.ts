// Type assertions and type switches, through which Go code reads a schema that is held as a map.

import { agreed } from '../../evaluator/choices.ts';
import { decided } from '../../evaluator/operators.ts';
import {
  isNothing,
  list,
  nameOf,
  NOTHING,
  originOf,
  unknown,
  type EvaluatedCall,
  type Value,
} from '../../values.ts';
import type { Builtin } from '../types.ts';

const NUMBER_TYPE = /^(u?int\d*|float\d+)$/;

/** Values do not record their exact types, so every number is of one kind, and so is every slice and every map. */
function kindOfType(type: Value): string | undefined {
  if (type.kind === 'class') return 'struct';
  const name = nameOf(type);
  // Marshalled JSON is held as the value that it spells.
  if (
    originOf(type).includes('.') ||
    (name === '[]' && type.kind === 'unknown' && nameOf(type.args?.[0]) === 'byte')
  )
    return undefined;
  if (NUMBER_TYPE.test(name)) return 'number';
  return ['string', 'bool', '[]', 'map'].includes(name) ? name : undefined;
}

function kindOfValue(value: Value): string | undefined {
  if (value.kind === 'scalar') return typeof value.value === 'number' ? 'number' : 'bool';
  if (value.kind === 'dict') return value.type ? 'struct' : 'map';
  return value.kind === 'text' ? 'string' : value.kind === 'list' ? '[]' : undefined;
}

/** Undefined when only running the code would tell. */
function hasType(value: Value, written: Value): boolean | undefined {
  if (value.kind === 'choice') return agreed(value, (option) => hasType(option, written));
  if (value.kind === 'unknown') return undefined;
  const isNil = nameOf(written) === 'nil';
  if (isNothing(value) || isNil) return isNothing(value) && isNil;
  const type = written.kind === 'unknown' && written.name === '*' ? (written.args?.[0] ?? written) : written;
  const [wanted, actual] = [kindOfType(type), kindOfValue(value)];
  if (!wanted || !actual) return undefined;
  return wanted === actual && (value.kind !== 'dict' || !value.type || value.type === type);
}

function isOfType({ args: [value = NOTHING], types, at }: EvaluatedCall): Value {
  const answers = types.map((type) => hasType(value, type));
  const answer = answers.includes(true) || (answers.includes(undefined) ? undefined : false);
  return decided(answer) ?? unknown(at, { args: [value] });
}

export const ASSERTIONS: Record<string, Builtin> = {
  'go:is': isOfType,
  'go:asserted': (call) => {
    const [value = NOTHING] = call.args;
    const holds = isOfType(call);
    const fails = holds.kind === 'scalar' && !holds.value;
    return { ...list([fails ? NOTHING : value, holds]), results: true };
  },
};
