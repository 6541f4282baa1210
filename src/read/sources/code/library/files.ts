import { posix } from 'node:path';
import { stringOf, text, type EvaluatedCall, type Value } from '../values.ts';

/** Stands for the repository's root in `__dirname` and `__file__`. */
export const ROOT = '/repository/';

/** Files that code may load as a description or a prompt. */
export const TEXT_EXTENSIONS = ['.md', '.txt', '.prompt'];

export function joinPaths({ args }: Pick<EvaluatedCall, 'args'>): Value | undefined {
  const parts = args.map(stringOf);
  return parts.every((part) => part !== undefined) ? text(posix.join(...parts)) : undefined;
}

/** The text of a file of the revision that code reads from beside itself, such as a prompt in Markdown. */
export function fileText(
  path: Value | undefined,
  { at, run }: Pick<EvaluatedCall, 'at' | 'run'>,
): Value | undefined {
  const absolute = stringOf(path);
  if (!absolute?.startsWith(ROOT) || !TEXT_EXTENSIONS.some((end) => absolute.endsWith(end))) return undefined;
  const whole = run.project.asLiteral(absolute.slice(ROOT.length), at.file.language);
  return whole && text(whole.file.text, [whole]);
}
