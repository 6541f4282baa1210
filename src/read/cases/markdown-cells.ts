import { parse, preprocess } from 'micromark';
import { gfmTable } from 'micromark-extension-gfm-table';

/** Stands above a row, so that the parser takes it for the body of a table wherever it was written. */
const TABLE_HEAD = '|a|\n|-|\n';
/** In a case table a backslash always escapes the pipe after it. To the parser, `\\|` ends a cell. */
const ESCAPED_PIPE = /\\\|/g;
const ESCAPED_PUNCTUATION = /\\([|<>*_`[\]\\])/g;

const OPTIONS = { extensions: [gfmTable()] };

/** The cells of one table row, as the GFM parser divides them. The outer pipes are optional. */
export function cellsOf(row: string): string[] {
  const source = TABLE_HEAD + row.trim().replace(/^\|?/, '|');
  const chunks = preprocess()(source.replace(ESCAPED_PIPE, '..'), undefined, true);
  // Only the block level is parsed: inline markup is part of the message.
  const dividers = parse(OPTIONS)
    .flow()
    .write(chunks)
    .filter(([step, { type }]) => step === 'enter' && type === 'tableCellDivider')
    .map(([, { start }]) => start.offset)
    .filter((offset) => offset >= TABLE_HEAD.length);
  return dividers
    .filter((offset) => offset < source.length - 1)
    .map((offset, at) => source.slice(offset + 1, dividers[at + 1]).replace(ESCAPED_PUNCTUATION, '$1'));
}
