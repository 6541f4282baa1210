import type { Revision } from '../../../host/revision/types.ts';
import { InputError } from '../../../model/errors.ts';
import { isObject } from '../../../model/json.ts';
import { cached } from '../../../model/memo.ts';
import { keyIn } from '../../documents/fields.ts';
import { parseDocument } from '../../documents/parse.ts';
import { REFERENCE_TO_FILE, withReferences } from '../../documents/references.ts';
import type { Document } from '../../documents/types.ts';
import { entriesOf, SCHEMA_KEYS, type ToolEntry } from './entries.ts';
import type { ToolList } from './tools.ts';

export interface ParsedToolFile {
  text: string;
  document: Document;
  list?: ToolList;
}

/** The last parse of each path, since most files are the same on both sides. */
const lastParsed = new Map<string, ParsedToolFile>();

export function parsedOnce(path: string, text: string): ParsedToolFile {
  const last = lastParsed.get(path);
  const parsed = last?.text === text ? last : { text, document: parseDocument(path, text) };
  lastParsed.set(path, parsed);
  return parsed;
}

/** The file with what its `$ref`s to other files stand for. */
export async function withReferencedFiles(
  parsed: ParsedToolFile,
  revision: Revision,
): Promise<{ parsed: ParsedToolFile; referenced: string[] }> {
  const { text, document } = parsed;
  const mayBeTool = ({ value }: ToolEntry): unknown =>
    isObject(value) && keyIn(value, '$ref', ...SCHEMA_KEYS);
  if (document.fault || !REFERENCE_TO_FILE.test(text) || !entriesOf(document.value).entries.some(mayBeTool))
    return { parsed, referenced: [] };
  const opened = new Map<string, Promise<Document | undefined>>();
  const open = async (file: string): Promise<Document | undefined> => {
    const content = await revision
      .read(file)
      .catch((error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)));
    const other = content === undefined ? undefined : parsedOnce(file, content).document;
    return other?.fault ? undefined : other;
  };
  const whole = await withReferences(document, (file) => cached(opened, file, () => open(file)));
  return { parsed: { text, document: whole }, referenced: [...opened.keys()] };
}
