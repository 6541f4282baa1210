import type { Fix } from '../../model/finding.ts';

export function collide(a: Fix, b: Fix): boolean {
  return a.file === b.file && a.line <= b.endLine && b.line <= a.endLine;
}

/** One file's text with its fixes made, or undefined if it no longer has the lines that one replaces. */
export function withFixes(text: string, fixes: readonly Fix[]): string | undefined {
  const lines = text.split(/(?<=\n)/);
  for (const { line, endLine, before, after } of fixes.toSorted((a, b) => b.line - a.line)) {
    const old = lines.slice(line - 1, endLine).join('');
    if (!old.includes(before)) return undefined;
    lines.splice(
      line - 1,
      endLine - line + 1,
      old.replace(before, () => after),
    );
  }
  return lines.join('');
}
