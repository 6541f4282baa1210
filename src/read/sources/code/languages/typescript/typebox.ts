// TypeBox (https://github.com/sinclairzx81/typebox), whose types are JSON Schema already.

import { asDict, asList, valuesOf } from '../../evaluator/collections.ts';
import { commonType, extended } from '../../library/schemas.ts';
import { table } from '../../library/table.ts';
import { NOTHING, dict, native, record, type EvaluatedCall, type Native } from '../../values.ts';
import { arrayType, enumType, objectOf, typeOf, unionType, zodValue, type ZodType } from './zod-types.ts';

/** How many arguments come before the keywords, and what they make. */
type TypeBoxMaker = [count: number, make: (call: EvaluatedCall) => ZodType];

const MAKERS = table<TypeBoxMaker>({
  ...Object.fromEntries(
    ['String', 'Number', 'Integer', 'Boolean', 'Null'].map((name): [string, TypeBoxMaker] => [
      name,
      [0, () => ({ json: record({ type: name.toLowerCase() }) })],
    ]),
  ),
  'Any Unknown Unsafe': [0, () => ({ json: dict() })],
  Object: [1, ({ args, at }) => typeOf(objectOf(asDict(args[0], at)))],
  Optional: [1, ({ args }) => ({ ...typeOf(args[0]), optional: true })],
  Array: [1, ({ args }) => arrayType(args[0])],
  Literal: [1, ({ args }) => ({ json: record({ type: commonType(args.slice(0, 1)), const: args[0] }) })],
  Union: [1, ({ args: [options = NOTHING], at }) => unionType(asList(options, at).items)],
  Enum: [
    1,
    ({ args: [values], at }) =>
      enumType((values?.kind === 'list' ? values : valuesOf(asDict(values, at))).items),
  ],
  Record: [
    2,
    ({ args }) => ({ json: record({ type: 'object', additionalProperties: typeOf(args[1]).json }) }),
  ],
});

export const typebox: Native = {
  kind: 'native',
  member: (name) => {
    if (name === 'Type') return typebox;
    const [count = 0, make] = MAKERS.get(name) ?? [];
    return (
      make &&
      native((call) => {
        const type = make(call);
        return zodValue({
          ...type,
          json: extended(type.json, Object.fromEntries(asDict(call.args[count], call.at).entries)),
        });
      })
    );
  },
};
