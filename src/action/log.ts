import * as core from '@actions/core';

/**
 * The runner obeys a line that starts with `::`, after any white space, and `##[name]` anywhere in a line.
 * Text from a pull request or a model must be able to do neither.
 */
export function defused(text: string): string {
  return text
    .replaceAll('##[', '## [')
    .replace(/::/g, (colons, at: number) => (startsLine(text, at) ? ': :' : colons));
}

function startsLine(text: string, at: number): boolean {
  for (let index = at - 1; index >= 0; index--) {
    const character = text.charAt(index);
    if (/[\n\r\u2028\u2029\u0085]/.test(character)) return true;
    if (!/[\s\p{C}]/u.test(character)) return false;
  }
  return true;
}

export function say(text: string): void {
  core.info(defused(text));
}

export interface Mark {
  title?: string;
  file?: string | null;
  line?: number | null;
}

export function annotate(
  level: 'error' | 'warning' | 'notice',
  text: string,
  { title, file, line }: Mark = {},
): void {
  core[level](defused(text), { title, file: file ? defused(file) : undefined, startLine: line ?? undefined });
}
