import { InputError, messageOf, type Place } from '../../model/errors.ts';
import { isObject, type Json, type JsonObject } from '../../model/json.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { parseDocument } from '../documents/parse.ts';

const MATCHERS = ['$pattern', '$absent'];
const CURLY_QUOTED_KEY = /[{,]\s*[“”]/;

function checkMatchers(value: Json, place: Place): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    if (key === '$pattern') {
      try {
        if (typeof child !== 'string') throw new Error('it must be text');
        RegExp(child);
      } catch (error) {
        throw new InputError(
          `A \`$pattern\` is not valid: ${messageOf(error)}.`,
          'Write it as a JavaScript regular expression.',
          place,
        );
      }
    }
    // Other keys that start with a dollar are real arguments, as in a MongoDB filter.
    const hint = key.startsWith('$') && !MATCHERS.includes(key) && didYouMean(key, MATCHERS, '');
    if (hint) throw new InputError(`There is no matcher \`${key}\`.`, hint, place);
    checkMatchers(child, place);
  }
}

export function checkedArgs(value: Json, place: Place): JsonObject {
  if (!isObject(value))
    throw new InputError('The arguments are not an object.', 'Write them as `{"name": "value"}`.', place);
  checkMatchers(value, place);
  return value;
}

/** Arguments typed on one line: JSON, or YAML's looser spelling of it, with straight or curly quotes. */
export function parseArgs(typed: string, place: Place): JsonObject {
  // Curly quotes inside straight ones are part of a value.
  const straight =
    typed.includes('"') && !CURLY_QUOTED_KEY.test(typed)
      ? typed
      : typed.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  const { value, fault } = parseDocument(place.file, straight, 'yaml');
  if (fault)
    throw new InputError('The arguments are not valid JSON.', 'Write them as `{"name": "value"}`.', place);
  return checkedArgs(value, place);
}
