import { globMatcher, isGlob, normalPath } from '../../host/revision/globs.ts';
import type { Revision } from '../../host/revision/types.ts';
import { pathKind, type PathKind } from './path-kind.ts';
import type { FileSelection, Source } from './types.ts';

async function firstToWant(
  sources: readonly Source[],
  path: string,
  revision: Revision,
): Promise<Source | undefined> {
  for (const source of sources) if (await source.wantsFile?.(path, revision)) return source;
  return undefined;
}

/** What each source may read, by the `globs` of `tools:`. A source with nothing to read is left out. */
export async function selectFiles(
  sources: readonly Source[],
  globs: string[] | undefined,
  revision: Revision,
  kind: PathKind,
): Promise<Map<Source, Omit<FileSelection, 'expected'>>> {
  const globOf = globs ? globMatcher(globs) : (): string => '';
  const files = (globs ?? [])
    .filter((glob) => !isGlob(glob))
    .map(normalPath)
    .filter((path) => revision.files.has(path));
  const owners = new Map<string, Source | undefined>();
  for (const path of files) owners.set(path, await firstToWant(sources, path, revision));

  const namesOnlyFiles = globs?.length === files.length;
  const selections = new Map<Source, Omit<FileSelection, 'expected'>>();
  for (const source of sources) {
    const named = new Set(files.filter((path) => owners.get(path) === source));
    if (namesOnlyFiles && named.size === 0 && !source.isConfigured) continue;
    const include = (path: string): boolean => {
      const glob = globOf(path);
      const isAnothers = owners.has(path) && !named.has(path);
      return glob !== undefined && !isAnothers && pathKind(path, glob) === kind;
    };
    selections.set(source, { include, globOf, named });
  }
  return selections;
}
