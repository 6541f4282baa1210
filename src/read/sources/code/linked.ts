import { posix } from 'node:path';
import { realPath } from '../../../host/revision/links.ts';
import type { Revision } from '../../../host/revision/types.ts';
import { groupBy } from '../../../model/collections.ts';
import { memoized } from '../../../model/memo.ts';

/** The one path that a module goes by, so that it runs once. A link that changes the extension is that path. */
export function modulePath(revision: Revision, path: string): string {
  const real = realPath(revision, path);
  return posix.extname(real) === posix.extname(path) ? real : path;
}

const linksByFile = memoized((revision: Revision) =>
  groupBy(revision.linked?.keys() ?? [], (path) => realPath(revision, path)),
);

/** The path, and then each that leads to it through a link. */
export function pathsTo(revision: Revision, path: string): string[] {
  return [path, ...(linksByFile(revision).get(path) ?? [])];
}
