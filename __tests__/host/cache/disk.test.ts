import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { appendFileSync, cpSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskStore, prune } from '../../../src/host/cache/disk.ts';
import type { Json } from '../../../src/model/json.ts';
import { folder, repository } from '../../support/repository.ts';

const pathsIn = (root: string) =>
  readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => join(root, name));

test('a later run reads what an earlier one wrote last, whatever the key', async () => {
  const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', '../../up', 'a/b', 'a/c', 'line\nbreak/'));
  const value = fc.json().map((text): Json => JSON.parse(text));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(key, value), { maxLength: 6 }), async (entries) => {
      const path = folder();
      const writer = diskStore(path);
      for (const entry of entries) await writer.set(...entry);
      const reader = diskStore(path);
      for (const [name, last] of new Map(entries)) expect(await reader.get(name)).toEqual(last);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a line that was cut off, or is rubbish, loses only itself', async () => {
  const path = folder();
  await diskStore(path).set('group/kept', 1);
  appendFileSync(
    pathsIn(path).find((file) => file.endsWith('.jsonl'))!,
    '\0\xff\n{}\nnull\n["group/cut", {"a',
  );
  const store = diskStore(path);
  expect([await store.get('group/kept'), await store.get('group/cut')]).toEqual([1, undefined]);
});

test('copied caches merge, and the later run wins in every group', async () => {
  const [early, late] = [folder(), folder()];
  const first = diskStore(early);
  await sleep(5);
  const second = diskStore(late);
  for (const key of ['a/both', 'b/both', 'a/second']) await second.set(key, 2);
  for (const key of ['a/both', 'b/both', 'a/first']) await first.set(key, 1);
  cpSync(early, late, { recursive: true });
  const merged = diskStore(late);
  expect(
    await Promise.all(['a/both', 'b/both', 'a/first', 'a/second'].map((key) => merged.get(key))),
  ).toEqual([2, 2, 1, 2]);
});

test('a folder that cannot be written is no error', async () => {
  const store = diskStore(join(folder({ file: '' }), 'file'));
  await store.set('a/b', 1);
  expect(await store.get('a/b')).toBe(1);
});

test('pruning keeps the groups that were read lately', async () => {
  const path = folder();
  for (const key of ['read/1', 'forgotten/1']) await diskStore(path).set(key, 1);
  for (const file of pathsIn(path)) utimesSync(file, 0, 0);
  await diskStore(path).get('read/1');
  await prune(path, new Date('2000-01-01'));
  expect([await diskStore(path).get('read/1'), await diskStore(path).get('forgotten/1')]).toEqual([
    1,
    undefined,
  ]);
});

test('a cache inside a repository is no change to it', async () => {
  const repo = repository({ 'README.md': 'Hello\n' });
  await diskStore(join(repo.path, 'cache')).set('a/b', 1);
  expect(repo.git('status', '--porcelain')).toBe('');
});
