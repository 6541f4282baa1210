import { isJsonSchema, mapChoice } from '../../library/schemas.ts';
import { nameOf, type Value } from '../../values.ts';
import { isZod, objectOf, typeOf, zodOfField } from './zod-types.ts';

/** A Zod type, an object of Zod types, or JSON Schema. */
export function schema(value: Value): Value | undefined {
  if (value.kind === 'choice') return mapChoice(value, (option) => schema(option));
  if (value.kind === 'native') return value.json;
  if (value.kind === 'unknown') {
    // A converter from a package that is not known here, such as `toJsonSchema(Input)`.
    const [given] = value.args ?? [];
    return given && isZod(given) && /schema/i.test(nameOf(value)) ? schema(given) : undefined;
  }
  if (value.kind !== 'dict' || value.type) return undefined;
  const entries = [...value.entries.values()];
  if (entries.some((entry) => isZod(entry) || zodOfField(entry)) && !isJsonSchema(value))
    return typeOf(objectOf(value)).json;
  return isJsonSchema(value) ? value : entries.length === 0 ? typeOf(objectOf(value)).json : undefined;
}
