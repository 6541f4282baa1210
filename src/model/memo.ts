/** A Map or a WeakMap. */
interface Table<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The table's value for the key, which is computed and kept if the table lacks it. */
export function cached<Key, Value>(table: Table<Key, Value>, key: Key, compute: () => NoInfer<Value>): Value {
  if (!table.has(key)) table.set(key, compute());
  return table.get(key) as Value;
}

/** Computes once for each object, and keeps no object alive. */
export function memoized<Subject extends object, Value>(
  compute: (subject: Subject) => Value,
): (subject: Subject) => Value {
  const values = new WeakMap<Subject, Value>();
  return (subject) => cached(values, subject, () => compute(subject));
}

/** Computes on first use. */
export function once<Value>(compute: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: compute() }).value;
}
