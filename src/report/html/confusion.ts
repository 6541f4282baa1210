import type { ToolAccuracy } from '../../model/results.ts';

/** Null: no tool. */
export type MatrixLabel = string | null;

export interface MatrixRow {
  expected: MatrixLabel;
  total: number;
  /** How many of its cases went to each pick. */
  picks: Map<MatrixLabel, number>;
}

/** Rows that are drawn together, and the picks that any of them has. */
export interface Matrix {
  rows: MatrixRow[];
  columns: MatrixLabel[];
}

/** The most rows or columns that can be read with their names. */
export const READABLE = 28;

function rowOf({ tool, total, lostTo }: ToolAccuracy): MatrixRow {
  const picks = new Map(lostTo.map((loss) => [loss.tool, loss.cases]));
  const kept = total - lostTo.reduce((sum, { cases }) => sum + cases, 0);
  return { expected: tool, total, picks: kept > 0 ? picks.set(tool, kept) : picks };
}

/** Tools that trade cases stand side by side, the worst group first. No tool comes last. */
function orderOf(rows: readonly MatrixRow[]): MatrixLabel[] {
  const links = rows
    .flatMap(({ expected, picks }) => Array.from(picks, ([picked, cases]) => ({ expected, picked, cases })))
    .toSorted((a, b) => b.cases - a.cases);
  const groups = new Map<MatrixLabel, { labels: MatrixLabel[]; cases: number }>();
  for (const label of links.flatMap(({ expected, picked }) => [expected, picked]))
    groups.set(label, { labels: [label], cases: 0 });
  for (const { expected, picked, cases } of links) {
    const [own, other] = [groups.get(expected), groups.get(picked)];
    if (!own || !other || expected === picked || expected === null || picked === null) continue;
    own.cases += cases;
    if (own === other) continue;
    own.cases += other.cases;
    own.labels.push(...other.labels);
    for (const label of other.labels) groups.set(label, own);
  }
  const ordered = [...new Set(groups.values())]
    .toSorted((a, b) => b.cases - a.cases || String(a.labels[0]).localeCompare(String(b.labels[0]), 'en'))
    .flatMap(({ labels }) => labels);
  return ordered.toSorted((a, b) => Number(a === null) - Number(b === null));
}

/** The whole matrix. Its columns are in the order of its rows, so that the right picks form a diagonal. */
export function matrixOf(accuracy: readonly ToolAccuracy[]): Matrix {
  const rows = new Map(accuracy.map((each) => [each.tool, rowOf(each)]));
  const columns = orderOf([...rows.values()]);
  return { columns, rows: columns.flatMap((label) => rows.get(label) ?? []) };
}

/** The rows that lose cases, in parts that are each small enough to read. */
export function sheetsOf({ rows, columns }: Matrix): Matrix[] {
  const parts: { rows: MatrixRow[]; used: Set<MatrixLabel> }[] = [];
  for (const row of rows.filter(({ expected, total, picks }) => picks.get(expected) !== total)) {
    const own = [row.expected, ...row.picks.keys()];
    const last = parts.at(-1);
    const used = new Set([...(last?.used ?? []), ...own]);
    if (last && used.size <= READABLE) Object.assign(last, { rows: [...last.rows, row], used });
    else parts.push({ rows: [row], used: new Set(own) });
  }
  return parts.map((part) => {
    const named = part.rows.map(({ expected }) => expected);
    return {
      rows: part.rows,
      columns: [...named, ...columns.filter((label) => part.used.has(label) && !named.includes(label))],
    };
  });
}
