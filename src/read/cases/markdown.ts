import { cellsOf } from './markdown-cells.ts';
import type { ParsedRows } from './row.ts';
import { hasHeader, missingHeader, readTable, type TableRow } from './table.ts';

const DELIMITER_ROW = /^[\s|:-]+$/;

/**
 * Every table that has a message column and a tool column. The prose and other tables are passed over.
 *
 * Any run of lines with pipes is a table, and its rows are parsed one by one. Parsing the whole file would silently
 * drop the cases under a missing or short delimiter row, those in an HTML block, and all that follow an indented row.
 */
export function parseMarkdown(file: string, text: string): ParsedRows {
  const tables: TableRow[][] = [[]];
  for (const [index, line] of text.split(/\r\n|\n|\r/).entries()) {
    if (!line.includes('|')) tables.push([]);
    else if (!DELIMITER_ROW.test(line)) tables.at(-1)?.push({ line: index + 1, cells: cellsOf(line) });
  }
  const caseTables = tables.filter(hasHeader);
  if (caseTables.length === 0) throw missingHeader(file);
  return readTable(file, caseTables.flat());
}
