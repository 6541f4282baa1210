import { posix } from 'node:path';
import type { Revisions } from '../../host/revision/types.ts';
import { groupBy, mapInTurn } from '../../model/collections.ts';
import type { Gap } from '../../model/remarks.ts';
import { listed } from '../../model/text/phrases.ts';
import { kindUnder } from '../sources/selection.ts';
import { isRunning } from './load-entry.ts';
import type { ToolsetPair } from './pair.ts';

/** Tools that are gone only because their file now lies where nothing is searched. They may well still be served. */
export async function movedAway(pairs: readonly ToolsetPair[], { base, head }: Revisions): Promise<Gap[]> {
  const remaining = new Set(pairs.flatMap((pair) => pair.head.tools.map(({ name }) => name)));
  const gaps = await mapInTurn(pairs, async (pair) => {
    const gone = pair.base.tools.filter(({ name, file }) => !remaining.has(name) && !head.files.has(file));
    if (gone.length === 0 || isRunning(pair.head.entry)) return [];
    const kindOf = kindUnder(pair.head.entry.locations.tools, head);
    const added = [...head.files.keys()].filter(
      (path) => !base.files.has(path) && kindOf(path) !== 'product',
    );
    return mapInTurn(
      groupBy(gone, ({ file }) => file),
      async ([from, tools]): Promise<Gap[]> => {
        const names = tools.map(({ name }) => name);
        for (const file of added.filter((path) => posix.extname(path) === posix.extname(from))) {
          const text = await head.read(file).catch(() => '');
          if (!names.every((name) => text.includes(name))) continue;
          const message = `${listed(names, 'and', 3)} moved from \`${from}\` to \`${file}\`, where tools are not searched. To have that file reviewed, add it to \`tools:\` in toolshift.yml.`;
          return [{ stage: 'source', toolset: pair.head.name, file, message }];
        }
        return [];
      },
    );
  });
  return gaps.flat(2);
}
