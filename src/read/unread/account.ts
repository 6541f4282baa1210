// The net over the diff: whatever is shaped like an edit to a tool must be in the diff, or be named as unread.
import { changedFiles, hasExtension } from '../../host/revision/search.ts';
import type { Revisions } from '../../host/revision/types.ts';
import { countsOf, groupBy } from '../../model/collections.ts';
import type { Tool } from '../../model/tool.ts';
import type { UnreadPart } from '../../model/unread.ts';
import type { ToolsetPair } from '../sides/pair.ts';
import { undecodedToolFiles } from '../sources/files/index.ts';
import { editedConstants } from './constants.ts';
import { isTextOf, lostPart, onlyOn, partsHolding, unsupportedRenames } from './lost-track.ts';
import { loadedFiles, movedPointers, undecodedFiles } from './named-files.ts';
import { registrationChanges } from './registration-changes.ts';
import { netSideOf, type NetSide, type UnexplainedText } from './side.ts';
import { SOURCE_EXTENSIONS } from './tokens.ts';

export interface AccountedPairs {
  /** With each tool that the reader lost track of on one side taken from the other. */
  pairs: ToolsetPair[];
  /** The most telling come first. */
  unread: UnreadPart[];
}

/** The parts that the other side does not have as often. Moving one, even to another file, is no change. */
function unmatched<Part extends UnreadPart>(own: readonly Part[], other: readonly Part[]): Part[] {
  const left = countsOf(other.map(({ digest }) => digest));
  return own.filter(({ digest }) => {
    const count = left.get(digest) ?? 0;
    left.set(digest, count - 1);
    return count <= 0;
  });
}

async function unexplainedIn(side: NetSide, files: readonly string[]): Promise<UnexplainedText[]> {
  return (await Promise.all(files.map((file) => side.unexplained(file)))).flat();
}

/** The unexplained texts that differ. One that was itself edited comes before those whose definition was. */
function editedTexts(own: readonly UnexplainedText[], other: readonly UnexplainedText[]): UnexplainedText[] {
  const theirs = new Set(other.map(({ strings }) => strings[0]));
  return unmatched(own, other).toSorted(
    (a, b) => Number(theirs.has(a.strings[0])) - Number(theirs.has(b.strings[0])),
  );
}

interface SideChanges {
  /** The other side's tools that this one still declares, in a way that was not read. */
  lost: Set<Tool>;
  parts: UnreadPart[];
}

/** What is unread on `own` alone. `unregistered` are tools that were seen to enter or leave a list or a call. */
function changesOn(
  name: keyof Revisions,
  own: NetSide,
  other: NetSide,
  texts: UnexplainedText[],
  unregistered: ReadonlySet<string>,
): SideChanges {
  const fromSources = unmatched(own.unread, other.unread);
  const missing = onlyOn(other, own);
  const gone = missing.filter((tool) => unregistered.has(tool.name));
  const lost = missing
    .filter((tool) => !gone.includes(tool))
    .flatMap((tool) =>
      partsHolding(tool, own, texts, (part) => fromSources.includes(part))
        .slice(0, 1)
        .map((part) => ({ tool, part })),
    );
  const byFile = [...groupBy(lost, ({ part }) => part.file).values()];
  const lostParts = byFile.flatMap((group) =>
    group[0]
      ? lostPart(
          group.map(({ tool }) => tool),
          group[0].part,
          name,
        )
      : [],
  );
  // What is left of a tool that is no longer registered is no news.
  const leftovers = texts.filter((text) => gone.some((tool) => isTextOf(tool, text)));
  const isLeftover = ({ file, line }: UnreadPart): boolean =>
    leftovers.some((part) => part.file === file && part.line <= line && line <= part.endLine);
  return {
    lost: new Set(lost.map(({ tool }) => tool)),
    parts: [...lostParts, ...fromSources, ...texts.filter((text) => !isLeftover(text))],
  };
}

export async function accountForEdits(pairs: ToolsetPair[], revisions: Revisions): Promise<AccountedPairs> {
  const base = netSideOf(
    revisions.base,
    pairs.map((pair) => pair.base),
  );
  const head = netSideOf(
    revisions.head,
    pairs.map((pair) => pair.head),
  );
  const isCovered = (path: string): boolean => head.covers(path) || base.covers(path);
  const changed = changedFiles(revisions.base, revisions.head).filter(isCovered);
  const moved = [...onlyOn(base, head), ...onlyOn(head, base)];
  const code = [...new Set([...changed, ...moved.map(({ file }) => file).filter(isCovered)])].filter((path) =>
    hasExtension(path, SOURCE_EXTENSIONS),
  );

  const [before, after] = await Promise.all([unexplainedIn(base, code), unexplainedIn(head, code)]);
  const registrations = await registrationChanges(base, head, code);
  const renames = await unsupportedRenames(base, head, code);
  const unregistered = new Set(registrations.flatMap(({ tools }) => tools));
  const onHead = changesOn('head', head, base, editedTexts(after, before), unregistered);
  const onBase = changesOn('base', base, head, editedTexts(before, after), unregistered);

  const movedNames = new Set(moved.map(({ name }) => name));
  const isExplained = ({ tools }: { tools: string[] }): boolean =>
    tools.length > 0 ? tools.some((name) => movedNames.has(name)) : movedNames.size > 0;
  const unread = [
    ...renames.parts,
    ...onHead.parts,
    ...registrations.filter((change) => !isExplained(change)),
    ...onBase.parts,
    ...(await editedConstants(head, base, code)),
    ...(await loadedFiles(base, head, changed)),
    ...(await movedPointers(base, head)),
    ...(await undecodedFiles(head, changed)),
    ...(await undecodedToolFiles(revisions.head, changed)),
  ];
  // With nothing left to read, every later pull request would be stopped, so this one must not pass as unchanged.
  if (head.tools.length === 0) return { pairs, unread };
  const restored = pairs.map((pair): ToolsetPair => {
    const named = pair.head.tools.map((tool) =>
      renames.names.has(tool) ? { ...tool, name: renames.names.get(tool) ?? tool.name } : tool,
    );
    return {
      base: {
        ...pair.base,
        tools: [...pair.base.tools, ...pair.head.tools.filter((tool) => onBase.lost.has(tool))],
      },
      head: { ...pair.head, tools: [...named, ...pair.base.tools.filter((tool) => onHead.lost.has(tool))] },
    };
  });
  return { pairs: restored, unread };
}
