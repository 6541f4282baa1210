import type { CaseRows } from './row.ts';
import { hasHeader, missingHeader, readTable, type TableRow } from './table.ts';

const RULE = /^[\s|:-]+$/;

function cellsOf(line: string): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replace(/\\([|<>*_`[\]\\])/g, '$1'));
}

/** Every table that has a message column and a tool column. The prose and other tables are passed over. */
export function parseMarkdown(file: string, text: string): CaseRows {
  const tables: TableRow[][] = [[]];
  for (const [index, line] of text.split(/\r\n|\n|\r/).entries()) {
    if (!line.includes('|')) tables.push([]);
    else if (!RULE.test(line)) tables.at(-1)?.push({ line: index + 1, cells: cellsOf(line) });
  }
  const ours = tables.filter(hasHeader);
  if (ours.length === 0) throw missingHeader(file);
  return readTable(file, ours.flat());
}
