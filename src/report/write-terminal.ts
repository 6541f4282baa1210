import { stripVTControlCharacters } from 'node:util';
import type { Block, Inline, Tone } from './blocks.ts';
import { visible, withoutCommands } from './escape.ts';

export interface Terminal {
  color: boolean;
  /** Wider tables are written a row at a time. */
  width?: number;
}

const STYLES: Record<Tone | 'code', string> = {
  strong: '1',
  faint: '2',
  added: '32',
  removed: '31;9',
  code: '36',
};
const MARKS: Partial<Record<Tone, [string, string]>> = { added: ['{+', '+}'], removed: ['[-', '-]'] };

function styled(style: Tone | 'code', text: string, { color }: Terminal): string {
  return color ? `\u001B[${STYLES[style]}m${text}\u001B[0m` : text;
}

function writeInline(inline: Inline, terminal: Terminal): string {
  if (typeof inline === 'string') return visible(inline);
  if (Array.isArray(inline)) return inline.map((piece) => writeInline(piece, terminal)).join('');
  if ('url' in inline) return `${visible(inline.label)} (${visible(inline.url)})`;
  if ('code' in inline) return styled('code', visible(inline.code), terminal);
  const marks = (!terminal.color && MARKS[inline.tone]) || ['', ''];
  return styled(inline.tone, marks.join(visible(inline.text)), terminal);
}

function lineOf(inline: Inline, terminal: Terminal): string {
  return writeInline(inline, terminal).trim();
}

function widthOf(text: string): number {
  return stripVTControlCharacters(text).replace(/\p{Extended_Pictographic}\uFE0F?|\p{Script=Han}/gu, '  ')
    .length;
}

function writeTable(header: string[], rows: Inline[][], terminal: Terminal): string[] {
  const titles = header.map((title) => styled('faint', visible(title), terminal));
  const cells = rows.map((row) => row.map((cell) => lineOf(cell, terminal)));
  const widths = titles.map((title, column) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), widthOf(title)),
  );
  if (widths.reduce((sum, width) => sum + width + 2, 2) <= (terminal.width ?? 120)) {
    const aligned = (row: string[]): string =>
      row
        .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
        .join('  ')
        .trimEnd();
    return [titles, ...cells].map(aligned);
  }
  const leading = header[0] === '' ? 2 : 1;
  return cells.flatMap((row) => [
    row.slice(0, leading).join(' '),
    ...row.flatMap((cell, column) => (column >= leading && cell ? `   ${titles[column]}: ${cell}` : [])),
  ]);
}

function writeBlock(block: Block, terminal: Terminal): string[] {
  if ('heading' in block) return [styled('strong', writeInline(block.heading, { color: false }), terminal)];
  if ('paragraph' in block) return [writeInline(block.paragraph, terminal)];
  if ('quote' in block) return [`│ ${lineOf(block.quote, terminal)}`];
  if ('list' in block) return block.list.map((item) => `- ${writeInline(item, terminal)}`);
  if ('footer' in block) return [styled('faint', writeInline(block.footer, { color: false }), terminal)];
  if ('header' in block) return writeTable(block.header, block.rows, terminal);
  return [
    styled('strong', block.fold, terminal),
    ...linesOf(block.blocks, terminal).map((line) => line && `  ${line}`),
  ];
}

function linesOf(blocks: readonly Block[], terminal: Terminal): string[] {
  return blocks.flatMap((block, index) => {
    const previous = blocks[index - 1];
    const gap = previous && !('heading' in previous) && !('quote' in block) ? [''] : [];
    return [...gap, ...writeBlock(block, terminal)];
  });
}

export function writeTerminal(blocks: readonly Block[], terminal: Terminal): string {
  return withoutCommands(linesOf(blocks, terminal).join('\n'));
}
