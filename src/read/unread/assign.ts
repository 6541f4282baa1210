import type { Revision } from '../../host/revision/types.ts';
import { groupBy, mapInTurn } from '../../model/collections.ts';
import { hash } from '../../model/text/hash.ts';
import type { UnreadChange, UnreadPart } from '../../model/unread.ts';
import { isRunning } from '../sides/load-entry.ts';
import type { ToolsetPair } from '../sides/pair.ts';
import { proposeServer } from '../sources/server/propose.ts';

function folderOf(file: string): string {
  return file.split('/').slice(0, -1).join('/');
}

function sharedFolders(a: string, b: string): number {
  const [own, other] = [a.split('/'), b.split('/')];
  const differs = own.findIndex((step, index) => step !== other[index]);
  return differs < 0 ? own.length : differs;
}

/** The toolset whose tools lie nearest to the file. */
function nearest(file: string, pairs: readonly ToolsetPair[]): ToolsetPair | undefined {
  const nearness = ({ base, head }: ToolsetPair): number =>
    isRunning(head.entry)
      ? -1
      : [...base.tools, ...head.tools].reduce(
          (most, tool) => Math.max(most, sharedFolders(file, tool.file)),
          0,
        );
  return pairs.toSorted((a, b) => nearness(b) - nearness(a))[0];
}

/** One change for each file, under the toolset that reports it. */
export async function withUnreadChanges(
  pairs: readonly ToolsetPair[],
  parts: readonly UnreadPart[],
  base: Revision,
): Promise<ToolsetPair[]> {
  const changes = [...groupBy(parts, ({ file }) => file).values()].flatMap((inFile): UnreadChange[] => {
    const digest = hash([...new Set(inFile.map((part) => part.digest))].toSorted());
    return inFile.slice(0, 1).map(({ file, line, reason }) => ({ file, line, reason, digest }));
  });
  const byPair = groupBy(changes, ({ file }) => nearest(file, pairs));
  return mapInTurn(pairs, async (pair) => {
    const unread = await mapInTurn(byPair.get(pair) ?? [], async (change) => ({
      ...change,
      server: await proposeServer(base, folderOf(change.file)),
    }));
    return { ...pair, unread };
  });
}
