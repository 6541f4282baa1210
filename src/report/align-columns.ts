import stringWidth from 'string-width';

const GAP = '  ';

/** The rows with their columns aligned. Undefined when they would be wider than `maxWidth`. */
export function alignColumns(titles: string[], rows: string[][], maxWidth: number): string[] | undefined {
  const widths = titles.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? '')), stringWidth(title)),
  );
  if (widths.reduce((sum, width) => sum + width + GAP.length, GAP.length) > maxWidth) return undefined;
  const padded = (cell: string, column: number): string =>
    cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
  return [titles, ...rows].map((row) => row.map(padded).join(GAP).trimEnd());
}
