import { diffArrays, parsePatch } from 'diff';

export interface LineRange {
  line: number;
  endLine: number;
}

const DIFF_TIMEOUT_MS = 2000;

function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

/** GitHub takes a comment only on lines that one hunk of the file's patch shows. */
export function isInPatch(patch: string, { line, endLine }: LineRange): boolean {
  return parsePatch(patch)
    .flatMap(({ hunks }) => hunks)
    .some(({ newStart, newLines }) => line >= newStart && endLine < newStart + newLines);
}

/**
 * We review the test merge, but comments go on the pull request's own head, whose lines differ when the base
 * branch has edited the same file. Undefined: the head does not have those lines in one piece.
 */
export function lineMapper(merged: string, head: string): (lines: LineRange) => LineRange | undefined {
  const shared: { from: number; to: number; count: number }[] = [];
  let [from, to] = [1, 1];
  const parts = diffArrays(splitLines(merged), splitLines(head), { timeout: DIFF_TIMEOUT_MS }) ?? [];
  for (const { added, removed, count } of parts) {
    if (!added && !removed) shared.push({ from, to, count });
    if (!added) from += count;
    if (!removed) to += count;
  }
  return ({ line, endLine }) => {
    const run = shared.find((each) => line >= each.from && endLine < each.from + each.count);
    return run && { line: line + run.to - run.from, endLine: endLine + run.to - run.from };
  };
}
