import type { Span } from '../tool.ts';

export type SpanMaker = (start: number, end: number) => Span;

/** Turns offsets in one file's text into spans. */
export function spansIn(file: string, text: string): SpanMaker {
  const starts = [0, ...Array.from(text.matchAll(/\r\n|\n|\r/g), (end) => end.index + end[0].length)];
  const lineAt = (offset: number): number => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
  return (start, end) => ({
    file,
    start,
    end,
    line: lineAt(start),
    endLine: lineAt(Math.max(start, end - 1)),
  });
}
