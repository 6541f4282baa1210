import { memoized } from '../../../model/memo.ts';
import type { Site, SourceFile } from './tree.ts';

/** The file with spaces in place of its comments, so that every offset stays. */
const blanked = memoized(({ text, comments = [] }: SourceFile): string => {
  let from = 0;
  const parts = comments.flatMap(({ start, end }) => {
    const before = text.slice(from, start);
    from = end;
    return [before, ' '.repeat(end - start)];
  });
  return parts.join('') + text.slice(from);
});

/** The source text without comments. Whatever decides what is read looks at this, and not at `written`. */
export function codeAt({ file, start, end }: Site): string {
  return blanked(file).slice(start, end);
}

/** The same for any wrapping and indentation. */
export function onOneLine(at: Site): string {
  return codeAt(at)
    .replace(/\s+/g, ' ')
    .replace(/([([{]) /g, '$1')
    .replace(/,? ([)\]}])/g, '$1');
}
