import * as core from '@actions/core';
import { withoutCommands } from '../report/escape.ts';

export function say(text: string): void {
  core.info(withoutCommands(text));
}

export interface Mark {
  title?: string;
  file?: string | null;
  line?: number | null;
}

export function annotate(
  level: 'error' | 'warning' | 'notice',
  text: string,
  { title = 'Toolshift', file, line }: Mark = {},
): void {
  core[level](withoutCommands(text), {
    title,
    file: file ? withoutCommands(file) : undefined,
    startLine: line ?? undefined,
  });
}
