export function sortedPair(a: string, b: string): [string, string] {
  return a < b ? [a, b] : [b, a];
}

/** The same for either order of the names. */
export function pairKey(a: string, b: string): string {
  return sortedPair(a, b).join('\0');
}
