import type { Replacement } from '../../../model/finding.ts';
import type { TextRange } from '../../../model/text/sentences.ts';
import type { Text } from './passages.ts';

/** Puts `to` in place of each stretch. Its `from` is widened until the text has it only once. */
export function replacementIn(
  source: Text,
  stretches: readonly TextRange[],
  to: string,
): Replacement | undefined {
  const { text } = source;
  const { tool, path } = source.at(0);
  let [start, end] = [stretches[0]?.start, stretches.at(-1)?.end];
  if (!path || start === undefined || end === undefined) return undefined;
  for (
    let step = 1;
    text.indexOf(text.slice(start, end)) !== text.lastIndexOf(text.slice(start, end));
    step *= 2
  ) {
    [start, end] = [Math.max(0, start - step), Math.min(text.length, end + step)];
  }
  const kept = [start, ...stretches.map((stretch) => stretch.end)].map((from, index) =>
    text.slice(from, stretches[index]?.start ?? end),
  );
  return { tool, path, from: text.slice(start, end), to: kept.join(to) };
}
