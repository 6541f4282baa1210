/** A map in which a key of several words gives each of them the same value. */
export function table<T>(rows: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(rows).flatMap(([names, row]) => names.split(' ').map((name) => [name, row])));
}
