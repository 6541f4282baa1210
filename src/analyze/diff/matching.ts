export interface MatchThreshold {
  threshold: number;
  /** How far ahead of the runner-up, on both sides, a match must be. */
  margin: number;
}

const MOST_PAIRS = 1_000_000;

interface BestMatch {
  index: number;
  score: number;
  runnerUp: number;
}

function consider(best: BestMatch, index: number, score: number): void {
  if (score > best.score) Object.assign(best, { index, score, runnerUp: best.score });
  else best.runnerUp = Math.max(best.runnerUp, score);
}

/** The removed and added items that are each other's clear best match. */
export function clearMatches<T>(
  removed: readonly T[],
  added: readonly T[],
  score: (base: T, head: T) => number,
  { threshold, margin }: MatchThreshold,
): [T, T][] {
  if (removed.length * added.length > MOST_PAIRS) return [];
  const unmatched = (item: T): BestMatch & { item: T } => ({ item, index: -1, score: 0, runnerUp: 0 });
  const [rows, columns] = [removed.map(unmatched), added.map(unmatched)];
  for (const [rowIndex, row] of rows.entries()) {
    for (const [columnIndex, column] of columns.entries()) {
      const value = score(row.item, column.item);
      consider(row, columnIndex, value);
      consider(column, rowIndex, value);
    }
  }
  return rows.flatMap((row, rowIndex): [T, T][] => {
    const column = columns[row.index];
    if (column?.index !== rowIndex || row.score < threshold) return [];
    return row.score - Math.max(row.runnerUp, column.runnerUp) >= margin ? [[row.item, column.item]] : [];
  });
}
