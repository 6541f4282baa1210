import { diffArrays } from 'diff';

export interface LineRange {
  line: number;
  endLine: number;
}

function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

/** GitHub takes a comment only on lines that one hunk of the file's patch shows. */
export function isInPatch(patch: string, { line, endLine }: LineRange): boolean {
  return [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
    ([, start, length = 1]) => line >= Number(start) && endLine < Number(start) + Number(length),
  );
}

/**
 * We review the test merge, but comments go on the pull request's own head, whose lines differ when the base
 * branch has edited the same file. Lines that the head does not have, unbroken, are nowhere.
 */
export function lineMapper(merged: string, head: string): (lines: LineRange) => LineRange | undefined {
  const shared: { from: number; to: number; count: number }[] = [];
  let [from, to] = [1, 1];
  for (const { added, removed, count } of diffArrays(splitLines(merged), splitLines(head), {
    timeout: 2000,
  }) ?? []) {
    if (!added && !removed) shared.push({ from, to, count });
    if (!added) from += count;
    if (!removed) to += count;
  }
  return ({ line, endLine }) => {
    const run = shared.find((each) => line >= each.from && endLine < each.from + each.count);
    return run && { line: line + run.to - run.from, endLine: endLine + run.to - run.from };
  };
}
