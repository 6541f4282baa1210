import type { Turn } from '../../model/case.ts';
import { InputError, type Place } from '../../model/errors.ts';
import { isObject, type Json, type JsonObject, type Path } from '../../model/json.ts';
import { nearest } from '../../model/text/suggest.ts';
import { foldKey, keyIn } from '../documents/fields.ts';
import type { Document } from '../documents/types.ts';
import { checkedArgs, parseArgs } from './args.ts';
import { FIELD_NAMES, FIELDS, type CaseField } from './fields.ts';
import { namesIn, type ParsedRow } from './row.ts';

const KNOWN_KEYS = new Set<string>([...Object.values(FIELD_NAMES).flat(), 'tags', 'notes', 'title', 'file']);
const BOOLEAN_WORDS = new Map(
  Object.entries({ true: true, yes: true, '1': true, false: false, no: false, '0': false }),
);

function textAt(value: Json, field: CaseField, place: Place): string {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (!text) throw new InputError(`\`${field}\` is empty, or is not text.`, 'Write it in quotes.', place);
  return text;
}

function namesAt(value: Json, field: CaseField, place: Place): string[] {
  const items = Array.isArray(value) ? value : [value];
  if (items.length === 0 || value === null) return [];
  const names = namesIn(
    items.map((item) => textAt(isObject(item) ? (item.name ?? null) : (item ?? 'none'), field, place)),
  );
  if (!Array.isArray(names)) throw new InputError(names.problem, names.remedy, place);
  return names;
}

function turnOf(value: Json, place: Place): Turn {
  const [only, ...more] = isObject(value) ? Object.entries(value) : [];
  const short = only && more.length === 0;
  const [role, content] = short
    ? only
    : isObject(value)
      ? [value[keyIn(value, 'role') ?? ''], value[keyIn(value, 'content') ?? '']]
      : [];
  const speaker = typeof role === 'string' ? role.toLowerCase() : '';
  if ((speaker === 'user' || speaker === 'assistant') && typeof content === 'string')
    return { role: speaker, content };
  throw new InputError(
    'A turn of `history` has the wrong form.',
    'Write it as `{ role: user, content: "..." }`, with the role `user` or `assistant`.',
    place,
  );
}

function blockingAt(value: Json, place: Place): boolean {
  const answer =
    typeof value === 'object' ? undefined : BOOLEAN_WORDS.get(String(value).trim().toLowerCase());
  if (answer === undefined)
    throw new InputError('`blocking` has the wrong form.', 'Write `true` or `false`.', place);
  return answer;
}

const READERS: { [Name in CaseField]: (value: Json, place: Place) => ParsedRow[Name] } = {
  message: (value, place) => textAt(value, 'message', place),
  expect: (value, place) => namesAt(value, 'expect', place),
  args: (value, place) => (typeof value === 'string' ? parseArgs(value, place) : checkedArgs(value, place)),
  forbid: (value, place) => namesAt(value, 'forbid', place),
  blocking: blockingAt,
  history: (value, place) => (Array.isArray(value) ? value : [value]).map((turn) => turnOf(turn, place)),
  profile: (value, place) => textAt(value, 'profile', place),
  toolset: (value, place) => textAt(value, 'toolset', place),
  tools: (value, place) => namesAt(value, 'tools', place),
};

/** A case from named values. Keys that we do not know are the user's own notes, unless they look like a typo. */
export function rowOf(record: JsonObject, placeOf: (key?: string) => Required<Place>): ParsedRow {
  for (const key of Object.keys(record)) {
    const meant = KNOWN_KEYS.has(foldKey(key))
      ? undefined
      : nearest(
          key,
          FIELDS.filter((field) => !keyIn(record, ...FIELD_NAMES[field])),
        );
    if (meant)
      throw new InputError(`A case has no key \`${key}\`.`, `Did you mean \`${meant}\`?`, placeOf(key));
  }
  const values = FIELDS.flatMap((field) => {
    const key = keyIn(record, ...FIELD_NAMES[field]);
    const value = key === undefined ? undefined : record[key];
    if (value === undefined || (value === null && field !== 'expect')) return [];
    return [[field, READERS[field](value, placeOf(key))]];
  });
  const { message, expect, ...rest } = Object.fromEntries(values) as Partial<ParsedRow>;
  if (message === undefined)
    throw new InputError('The case has no `message`.', "Add the user's words.", placeOf());
  if (expect === undefined)
    throw new InputError('The case has no `expect`.', 'Name a tool, or write `none`.', placeOf());
  return { ...rest, line: placeOf().line, message, expect };
}

/** The case written at `path`. `implied` is its expectation if it has none, as when it is listed under a tool's name. */
export function rowAt(document: Document, path: Path, value: Json, implied?: Json): ParsedRow {
  const placeOf = (key?: string): Required<Place> => ({
    file: document.file,
    line: document.lineOf(key === undefined ? path : [...path, key]),
  });
  const record = implied !== undefined && typeof value === 'string' ? { message: value } : value;
  if (!isObject(record))
    throw new InputError('This entry is not a case.', 'Give it a `message` and an `expect`.', placeOf());
  const key = keyIn(record, ...FIELD_NAMES.expect);
  if (key !== undefined) return { ...rowOf(record, placeOf), expectSpan: document.spanOf([...path, key]) };
  return rowOf(implied === undefined ? record : { ...record, expect: implied }, placeOf);
}
