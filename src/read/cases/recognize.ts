// Tells case files from other programs' files with the same ending, such as Drupal's `shop.routing.yml`.
import { posix } from 'node:path';
import type { Revision } from '../../host/revision/types.ts';
import { foldKey } from '../documents/fields.ts';
import { parseDocument } from '../documents/parse.ts';
import { FIELD_NAMES } from './fields.ts';
import { ARROW } from './lines.ts';
import { formatOf } from './parse.ts';

const MESSAGE_KEYS = new Set<string>(FIELD_NAMES.message);
/** `function` and `input` are as much at home in a table of web routes. */
const CASE_KEYS = new Set<string>([
  ...FIELD_NAMES.expect.filter((name) => name !== 'function'),
  'message',
  'cases',
  'testcases',
  'notool',
  'assert',
]);
/** What ends a key or a table's cell, or stands around one. */
const FIELD_BREAK = /[\r\n\t|,;:"'“”{}[\]()*`]|(?:^|\s)- /;
/** An address, a path, markup or a setting. Few other programs end a name in `.routing`, and they write these. */
const ROUTES = /\d\.\d+\.\d|(?:^|\s)\/\w|:\/\/|^[ \t]*(?:[<{[]|[\w.-]+ *[:=](?!>))/m;
const QUOTED_MESSAGE = /^[ \t*•-]*["“„«](?![\w$.-]*"\s*:)/m;
const MESSAGE_AND_ARROW = new RegExp(`\\p{L} \\p{L}[^\\r\\n]{0,200}?(?:${ARROW.source})`, 'u');

function hasToolName(text: string, tools: ReadonlySet<string>): boolean {
  const names = new Set(Array.from(tools, (name) => name.toLowerCase()));
  return text
    .toLowerCase()
    .split(/[^\w.-]+/)
    .some((word) => names.has(word));
}

/** Whether a file that was found by its name is meant to hold cases, however badly they are written. */
export function showsCases(file: string, text: string, tools: ReadonlySet<string>): boolean {
  const format = formatOf(file);
  if (format === 'lines')
    return (
      !ROUTES.test(text) ||
      QUOTED_MESSAGE.test(text) ||
      MESSAGE_AND_ARROW.test(text) ||
      hasToolName(text, tools)
    );
  const data =
    format === 'markdown'
      ? text
          .split('\n')
          .filter((line) => line.includes('|'))
          .join('\n')
      : text;
  const fields = data.split(FIELD_BREAK).map(foldKey);
  const hasCaseKey = fields.some((field) => CASE_KEYS.has(field));
  const hasMessage = fields.some((field) => MESSAGE_KEYS.has(field));
  if (format === 'markdown') return hasMessage && (hasCaseKey || hasToolName(data, tools));
  if (format === 'csv') return hasCaseKey || hasToolName(data, tools);
  const { value, fault } = parseDocument(file, text);
  // Past a limit, nothing shows that it is another program's.
  if (fault && value === null) return true;
  // Web routes are named as tools are, and have a path.
  return hasCaseKey || (hasToolName(data, tools) && (hasMessage || !fields.includes('path')));
}

/** The same, for a file that is too large or not UTF-8. Spreadsheets often save such files. */
export async function mayShowCases(file: string, revision: Revision): Promise<boolean> {
  if (['lines', 'csv'].includes(formatOf(file))) return true;
  return (await revision.search(['expect'], [posix.extname(file).toLowerCase()])).includes(file);
}
