import { cached } from './memo.ts';

/** The items by key, in the order in which each key first comes. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  return groupByEach(items, (item) => [keyOf(item)]);
}

/** The same, for items that belong under any number of keys. */
export function groupByEach<Item, Key>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Key[],
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) cached(groups, key, () => []).push(item);
  }
  return groups;
}

/** How often each key comes, in the order in which each first does. */
export function countsOf<Key>(keys: Iterable<Key>): Map<Key, number> {
  return new Map(
    Array.from(
      groupBy(keys, (key) => key),
      ([key, { length }]) => [key, length],
    ),
  );
}

/** A filter for what is left over: each of `keys` cancels the first equal key that it is asked about. */
export function beyond<Key>(keys: Iterable<Key>): (key: Key) => boolean {
  const left = countsOf(keys);
  return (key) => {
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count <= 0;
  };
}

/** The first item with each key. */
export function distinctBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) cached(firsts, keyOf(item), () => item);
  return [...firsts.values()];
}

/** Like `map`, for work that must not overlap: each item waits for the one before it. */
export async function mapInTurn<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** Work that pauses between its rounds. */
export type Rounds<Result> = AsyncGenerator<void, Result>;

/** Takes every job through its first round, then every job through its second, and so on. None overlap. */
export async function mapInRounds<Item, Result>(
  items: readonly Item[],
  start: (item: Item) => Rounds<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const open = new Map(items.map(start).entries());
  while (open.size > 0) {
    for (const [index, job] of open) {
      const step = await job.next();
      if (!step.done) continue;
      results[index] = step.value;
      open.delete(index);
    }
  }
  return results;
}
