import { InputError } from '../../model/errors.ts';
import { foldKey } from '../documents/fields.ts';
import { FIELD_NAMES, FIELDS, type CaseField } from './fields.ts';
import { rowOf } from './record.ts';
import { orSkipped, partitionRows, type ParsedRow, type ParsedRows, type SkippedRow } from './row.ts';

export interface TableRow {
  line: number;
  cells: string[];
}

type Columns = [CaseField, number][];

/** Parenthesised notes, emphasis and colons, as in `**Tool** (expected):`. */
const TITLE_DECORATION = /\(.*\)|[*:`]/g;

function columnsOf({ cells }: TableRow): Columns | undefined {
  const titles = cells.map((cell) => foldKey(cell.replace(TITLE_DECORATION, '')));
  const columns = new Map<CaseField, number>();
  for (const field of FIELDS) {
    const title = FIELD_NAMES[field].find((name) => titles.includes(name));
    if (title) columns.set(field, titles.indexOf(title));
  }
  // In a spreadsheet with no other column for it, "Tools" is what is expected.
  const tools = columns.get('tools');
  if (!columns.has('expect') && tools !== undefined) columns.set('expect', tools).delete('tools');
  return columns.has('message') && columns.has('expect') ? [...columns] : undefined;
}

export function hasHeader(table: readonly TableRow[]): boolean {
  return table.some(columnsOf);
}

function readRow(
  file: string,
  { line, cells }: TableRow,
  columns: Columns,
  width: number,
): ParsedRow | SkippedRow {
  if (cells.slice(width).some((cell) => cell.trim())) {
    throw new InputError(
      'This row has more cells than the header.',
      /\.(md|markdown)$/i.test(file)
        ? 'Write a `|` in a message as `\\|`.'
        : 'Put a message that holds the separator in quotes.',
      { file, line },
    );
  }
  const record = Object.fromEntries(
    columns.map(([field, index]) => [field, cells[index]?.trim() ?? ''] as const).filter(([, cell]) => cell),
  );
  if (!record.message) return { line, reason: 'its message cell is empty' };
  if (!record.expect) return { line, reason: 'its tool cell is empty (write `none` for no tool)' };
  return rowOf(record, () => ({ file, line }));
}

/** The rows under a header that names a message column and a tool column. What stands above it is a title. */
export function readTable(file: string, table: readonly TableRow[]): ParsedRows {
  let columns: Columns = [];
  let width = 0;
  const read = table.flatMap((row) => {
    const header = columnsOf(row);
    if (header) [columns, width] = [header, row.cells.length];
    if (header || width === 0 || row.cells.every((cell) => !cell.trim())) return [];
    return orSkipped(() => readRow(file, row, columns, width));
  });
  return partitionRows(read);
}

export function missingHeader(file: string): InputError {
  return new InputError(
    'No row names the columns.',
    'Add a header with a `message` column and a `tool` column.',
    { file, line: 1 },
  );
}
