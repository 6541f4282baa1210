import { expect, test } from '@jest/globals';
import { writeTerminal } from '../../src/report/write-terminal.ts';

test('columns are aligned by the room that text takes on screen', async () => {
  const rows = ['⚠️', 'こんにちは', '안녕', 'cafe\u0301', '👩‍💻'].map((text) => [text, '|']);
  const table = await writeTerminal([{ header: ['text', 'end'], rows }], { color: false });
  expect(table.split('\n')).toEqual([
    'text        end',
    '⚠️          |',
    'こんにちは  |',
    '안녕        |',
    'cafe\u0301        |',
    '👩‍💻          |',
  ]);
});

test('colour follows the caller, and takes no room in a table', async () => {
  const blocks = [
    { header: ['tool', 'edit'], rows: [[{ code: 'a' }, { tone: 'removed' as const, text: 'b' }]] },
  ];
  expect((await writeTerminal(blocks, { color: true })).split('\n')).toEqual([
    '\u001B[2mtool\u001B[22m  \u001B[2medit\u001B[22m',
    '\u001B[36ma\u001B[39m     \u001B[31m\u001B[9mb\u001B[29m\u001B[39m',
  ]);
  expect(await writeTerminal(blocks, { color: false })).toBe('tool  edit\na     [-b-]');
});
