import { posix } from 'node:path';
import { isGlob } from '../../host/revision/globs.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Notice } from '../../model/remarks.ts';
import { caseFiles } from '../../read/cases/find.ts';
import { DEFAULT_TOOLSET } from '../../read/sources/toolsets.ts';
import type { LoadedToolset } from '../../read/sources/types.ts';

const STARTER_FILE = 'toolshift.routing';

/** Whether a toolset with these `cases:` would read the file. */
function isRead(file: string, globs: readonly string[] | undefined, revision: Revision): boolean {
  return caseFiles({ ...revision, files: new Map([[file, '']]) }, globs).length > 0;
}

/**
 * A file that the toolset will read. With `own` it is the toolset's alone, and lies in its package, so that
 * no other toolset takes its `none` cases.
 */
export function caseFileFor(
  { name, folder, entry }: LoadedToolset,
  own: boolean,
  revision: Revision,
): string {
  const slug = name.replace(/[^\p{L}\p{N}_-]+/gu, '-').replace(/^-|-$/g, '');
  const base = own && slug && name !== DEFAULT_TOOLSET ? `${slug}.routing` : STARTER_FILE;
  const usual = posix.join(own ? folder : '', base);
  const globs = entry.locations.cases;
  const nearGlobs = (globs ?? []).flatMap((glob) => {
    if (glob.endsWith('.routing') && !isGlob(glob)) return glob;
    const fixed = isGlob(glob) ? glob.replace(/[^/]*[*?{!].*/, '') : glob;
    return revision.files.has(fixed) ? [] : posix.join(fixed, base);
  });
  return [usual, ...nearGlobs].find((file) => isRead(file, globs, revision)) ?? usual;
}

/** A case file that nothing reads would look like cover, and be none. */
export function unreadNotices(file: string, sources: readonly LoadedToolset[], revision: Revision): Notice[] {
  const choices = sources.length > 0 ? sources.map(({ entry }) => entry.locations.cases) : [undefined];
  if (choices.some((globs) => isRead(file, globs, revision))) return [];
  return [
    { prominent: true, message: `No review reads \`${file}\` yet. Add it to \`cases:\` in toolshift.yml.` },
  ];
}
