import { parse } from 'csv-parse/sync';
import { InputError, messageOf } from '../../model/errors.ts';
import type { ParsedRows } from './row.ts';
import { hasHeader, missingHeader, readTable, type TableRow } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** A table that was pasted from a chat comes in a Markdown code fence. */
const COMMENT_OR_FENCE = /^(# |```\w*$)/;
const LINES_TO_FIND_HEADER = 50;

function parseRows(text: string, delimiter: string, headerOnly: boolean): TableRow[] {
  const rows: TableRow[] = [];
  let line = 1;
  parse(text.replace(/\r\n?/g, '\n'), {
    delimiter,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_records_with_error: headerOnly,
    to_line: headerOnly ? LINES_TO_FIND_HEADER : null,
    on_record: (cells: string[], { lines }) => {
      if (!COMMENT_OR_FENCE.test(cells[0] ?? '')) rows.push({ line, cells });
      line = lines + 1;
      return null;
    },
  });
  return rows;
}

/** A spreadsheet's export. The separator is the one under which a header appears. */
export function parseCsv(file: string, text: string): ParsedRows {
  const delimiter = DELIMITERS.find((candidate) => hasHeader(parseRows(text, candidate, true)));
  if (delimiter === undefined) throw missingHeader(file);
  let table: TableRow[];
  try {
    table = parseRows(text, delimiter, false);
  } catch (error) {
    const { lines } = error as { lines?: number };
    throw new InputError(
      `This is not valid CSV: ${messageOf(error)}.`,
      'Check the quotes, or export it again.',
      { file, line: lines },
    );
  }
  return readTable(file, table);
}
