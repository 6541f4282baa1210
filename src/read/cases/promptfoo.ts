import { isObject, type Json, type JsonObject, type Path } from '../../model/json.ts';
import { keyIn } from '../documents/fields.ts';
import type { Document } from '../documents/types.ts';
import { FIELD_NAMES } from './fields.ts';
import { rowAt } from './record.ts';
import { namesIn, type ParsedRow, type SkippedRow } from './row.ts';

export function isPromptfooTest(value: Json): boolean {
  return isObject(value) && ('vars' in value || 'assert' in value) && !keyIn(value, ...FIELD_NAMES.message);
}

function messageIn(vars: JsonObject): Json | undefined {
  const values = Object.values(vars);
  return values.length === 1 ? values[0] : vars[keyIn(vars, ...FIELD_NAMES.message) ?? ''];
}

/** A promptfoo test whose `tool-call-f1` assertion names the tool. */
export function promptfooRow(document: Document, path: Path, test: JsonObject): ParsedRow | SkippedRow {
  const line = document.lineOf(path);
  const assertions = Array.isArray(test.assert) ? test.assert.filter(isObject) : [];
  const expected = assertions.find(({ type }) => type === 'tool-call-f1')?.value;
  if (expected === undefined) return { line, reason: 'it has no `tool-call-f1` assertion' };
  const message = isObject(test.vars) ? messageIn(test.vars) : undefined;
  if (typeof message !== 'string' || message.startsWith('file://'))
    return { line, reason: 'none of its `vars` is plainly the message' };
  const names = typeof expected === 'string' ? namesIn([expected]) : expected;
  if (Array.isArray(names) && names.length > 1)
    return { line, reason: 'it expects several calls together, not one of them' };
  return rowAt(document, path, message, expected);
}
