import { expect, test } from '@jest/globals';
import { memoryRevision } from '../../../../src/host/revision/memory.ts';
import { readToolFiles } from '../../../../src/read/sources/files/index.ts';

function read(files: Record<string, unknown>) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  return readToolFiles(memoryRevision(Object.fromEntries(texts)), {
    include: () => true,
    named: new Set(),
    expected: new Set(),
  });
}

const water = (inputSchema: object) => ({ name: 'water', description: 'Waters a bed.', inputSchema });

test('a reference to another file is written out, with its own references and its places', async () => {
  const { tools, dependsOn } = await read({
    'api/list.json': [water({ $ref: '../shapes/water.json', title: 'Ours' })],
    'shapes/water.json': {
      $id: 'water',
      title: 'Theirs',
      type: 'object',
      properties: { bed: { $ref: 'common.yaml#/bed' }, litres: { $ref: '#/$defs/amount' } },
      $defs: { amount: { type: 'number' } },
    },
    'shapes/common.yaml': 'bed:\n  type: string\n  description: Its number.\n',
  });
  expect(tools.map(({ inputSchema }) => inputSchema)).toEqual([
    {
      title: 'Ours',
      type: 'object',
      properties: { bed: { type: 'string', description: 'Its number.' }, litres: { type: 'number' } },
    },
  ]);
  expect(tools[0]!.spans['/inputSchema/properties/bed/description']).toMatchObject({
    file: 'shapes/common.yaml',
    line: 3,
  });
  expect(dependsOn).toContain('shapes/common.yaml');
});

test("a function's parameters, and a whole tool, may be a reference", async () => {
  const { tools } = await read({
    'a.json': [{ name: 'sow', description: 'Sows.', parameters: { $ref: 'b.json' } }],
    'b.json': { type: 'object', properties: {} },
    'tools.yaml': 'tools:\n  - $ref: ./c.txt\n',
    'c.txt': water({ type: 'object' }),
  });
  expect(tools.map(({ name }) => name)).toEqual(['sow', 'water']);
});

test('a reference into itself is left open, and one that leads nowhere stays', async () => {
  const elsewhere = {
    a: { $ref: 'none.json' },
    b: { $ref: 'https://plot.test/bed.json' },
    c: { $ref: '#/$defs/c' },
    d: { $ref: 'bad.json' },
  };
  const { tools } = await read({
    'list.json': [water({ type: 'object', properties: { ...elsewhere, bed: { $ref: 'bed.json' } } })],
    'bed.json': { type: 'array', items: { $ref: '#', description: 'A part.' } },
    'bad.json': '{',
  });
  expect(tools[0]!.inputSchema.properties).toEqual({
    ...elsewhere,
    bed: { type: 'array', items: { description: 'A part.' } },
  });
});
