import type { Case } from '../../model/case.ts';
import { InputError } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import { hash } from '../../model/text/hash.ts';
import { grouped } from '../../model/text/phrases.ts';
import { parseLines } from './lines.ts';
import type { ParsedRow, ParsedRows, SkippedRow } from './row.ts';
import { parseStructured } from './structured.ts';

export interface CaseFile {
  file: string;
  cases: Case[];
  skipped: SkippedRow[];
}

export type CaseFormat = 'lines' | 'structured' | 'csv' | 'markdown';

export function formatOf(file: string): CaseFormat {
  if (/\.(ya?ml|jsonc?|jsonl|ndjson)$/i.test(file)) return 'structured';
  if (/\.[ct]sv$/i.test(file)) return 'csv';
  return /\.(md|markdown)$/i.test(file) ? 'markdown' : 'lines';
}

async function readRows(file: string, text: string): Promise<ParsedRows> {
  switch (formatOf(file)) {
    case 'structured':
      return parseStructured(file, text);
    case 'csv':
      return (await import('./csv.ts')).parseCsv(file, text);
    case 'markdown':
      return (await import('./markdown.ts')).parseMarkdown(file, text);
    case 'lines':
      return parseLines(file, text);
  }
}

const ID_LENGTH = 12;

function caseOf(file: string, row: ParsedRow): Case {
  const { message, history = [], profile, tools, forbid = [], blocking = true } = row;
  if (message.length > LIMITS.messageLength) {
    throw new InputError(
      `The message is longer than ${grouped(LIMITS.messageLength)} characters.`,
      'Shorten it.',
      { file, line: row.line },
    );
  }
  return {
    ...row,
    id: hash([message, history, profile, tools]).slice(0, ID_LENGTH),
    file,
    history,
    forbid,
    blocking,
  };
}

/** With `lenient`, a row that is written wrongly is skipped, not refused. */
export async function parseCases(
  file: string,
  text: string,
  { lenient = false }: { lenient?: boolean } = {},
): Promise<CaseFile> {
  const { rows, skipped } = await readRows(file, text);
  const fault = skipped.find((row) => row.fault)?.fault;
  if (fault && (!lenient || rows.length === 0)) throw fault;
  if (rows.length > LIMITS.cases) {
    throw new InputError(`The file has more than ${grouped(LIMITS.cases)} cases.`, 'Keep a sample of them.', {
      file,
    });
  }
  const [first] = skipped;
  if (first && rows.length === 0) {
    throw new InputError(
      `No row is a routing case; for this one, ${first.reason}.`,
      'Give each row a message and a tool.',
      { file, line: first.line },
    );
  }
  return { file, cases: rows.map((row) => caseOf(file, row)), skipped };
}
