import type { Tool } from '../../../model/tool.ts';
import { commentOf } from '../case-text.ts';

export const INTRODUCTION = [
  '# Routing cases: what a user would say, and the tool that should answer. One a line:',
  '#   "message" -> tool',
  '#   "message" -> tool | another_that_will_do',
  '#   "message" -> tool {"argument": "value"}',
  '#   "message" -> none',
  '# Real requests make the best cases. One that repeats the description proves little.',
];

/** The line that a user completes. Its message is empty, so it cannot become a case by mistake. */
function blankFor(name: string): string {
  return commentOf(`"" -> ${name}`);
}

/** A comment for each tool that has none among the `written` lines yet. */
export function skeletonOf(tools: readonly Tool[], written: ReadonlySet<string>): string[] {
  return tools.map(({ name }) => blankFor(name)).filter((line) => !written.has(line));
}
