// The net over the diff: whatever is shaped like an edit to a tool must be in the diff, or be named as unread.
import { changedFiles, hasExtension } from '../../host/revision/search.ts';
import type { Revisions } from '../../host/revision/types.ts';
import { beyond } from '../../model/collections.ts';
import type { Tool } from '../../model/tool.ts';
import type { UnreadPart } from '../../model/unread.ts';
import type { ToolsetPair } from '../sides/pair.ts';
import { undecodedToolFiles } from '../sources/files/index.ts';
import type { LoadedToolset } from '../sources/types.ts';
import { stillBorrowed } from './borrowed.ts';
import { editedConstants } from './constants.ts';
import { onHeadLines } from './head-lines.ts';
import { isTextOf, lostParts, missingTools, type Lack } from './lost-track.ts';
import { counterpart, isOnlyMoved, movesBetween, type Moves } from './moves.ts';
import { loadedFiles, movedPointers, restsOnlyOn, undecodedFiles } from './named-files.ts';
import { unsupportedRenames } from './prefixes.ts';
import { registrationChanges, type RegistrationChange } from './registration-changes.ts';
import { netSideOf, onlyOn, type NetSide, type UnexplainedText } from './side.ts';
import { SOURCE_EXTENSIONS } from './tokens.ts';
import { editedUnserved } from './unserved.ts';

export interface AccountedPairs {
  /** With each tool that the reader lost track of on one side taken from the other. */
  pairs: ToolsetPair[];
  /** The most telling come first. */
  unread: UnreadPart[];
}

/** The items of `own` that are left when each of `other` has cancelled one with its key. */
function surplus<Item>(own: readonly Item[], other: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const isLeft = beyond(other.map(keyOf));
  return own.filter((item) => isLeft(keyOf(item)));
}

/**
 * The parts that the other side does not have as often. Moving one, even to another file, is no change.
 * Of several that are alike, the one that its own file had before is not the new one.
 */
function unmatched<Part extends UnreadPart>(
  own: readonly Part[],
  other: readonly Part[],
  moves: Moves,
): Part[] {
  const inFile = ({ file, digest }: Part): string =>
    `${[file, counterpart(file, moves)].toSorted().join()} ${digest}`;
  return surplus(surplus(own, other, inFile), surplus(other, own, inFile), ({ digest }) => digest);
}

async function unexplainedIn(side: NetSide, files: readonly string[]): Promise<UnexplainedText[]> {
  return (await Promise.all(files.map((file) => side.unexplained(file)))).flat();
}

/** The unexplained texts that differ. One that was itself edited comes before those whose definition was. */
function editedTexts(
  own: readonly UnexplainedText[],
  other: readonly UnexplainedText[],
  moves: Moves,
): UnexplainedText[] {
  const theirs = new Set(other.map(({ text }) => text));
  return unmatched(own, other, moves).toSorted(
    (a, b) => Number(theirs.has(a.text)) - Number(theirs.has(b.text)),
  );
}

interface SideChanges {
  /** The other side's tools that this one still declares, in a way that was not read. */
  lost: Tool[];
  parts: UnreadPart[];
}

/** What is unread on one side alone. */
async function changesOn(
  name: keyof Revisions,
  lack: Omit<Lack, 'parts'>,
  moves: Moves,
): Promise<SideChanges> {
  const parts = unmatched(lack.own.unread, lack.other.unread, moves);
  const { lost, gone } = await missingTools({ ...lack, parts });
  // What is left of a tool that is no longer registered is no news.
  const leftovers = lack.texts.filter((text) => gone.some((tool) => isTextOf(tool, text)));
  const isLeftover = ({ file, line }: UnreadPart): boolean =>
    leftovers.some((part) => part.file === file && part.line <= line && line <= part.endLine);
  return {
    lost: lost.map(({ tool }) => tool),
    parts: [...lostParts(lost, name), ...parts, ...lack.texts.filter((text) => !isLeftover(text))],
  };
}

/** Whether the file was deleted with the whole of its server, which the diff shows. */
function wentWithServer(file: string, pairs: readonly ToolsetPair[], { head }: Revisions): boolean {
  return pairs.some(
    ({ base: { folder }, head: { tools } }) =>
      tools.length === 0 &&
      file.startsWith(`${folder}/`) &&
      ![...head.files.keys()].some(
        (path) => path.startsWith(`${folder}/`) && hasExtension(path, SOURCE_EXTENSIONS),
      ),
  );
}

/** Whether it doubts only tools that an agent lacks on this side alone, which the diff shows. */
function isOfUnboundTools(
  { untraced }: UnreadPart,
  side: keyof Revisions,
  pairs: readonly ToolsetPair[],
): boolean {
  const other = side === 'base' ? 'head' : 'base';
  const isUnbound = (name: string): boolean =>
    pairs.some(
      (pair) => pair[other].agent && onlyOn(pair[other], pair[side]).some((tool) => tool.name === name),
    );
  return untraced?.every(isUnbound) ?? false;
}

function withTools(toolset: LoadedToolset, tools: readonly Tool[]): LoadedToolset {
  return { ...toolset, tools: [...toolset.tools, ...tools] };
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
  const moves = await movesBetween(base, head, changed);
  const edited = changed.filter((path) => !isOnlyMoved(path, head, base, moves));
  const moved = [...onlyOn(base, head), ...onlyOn(head, base)];
  // Another toolset may keep a tool of the same name.
  const cameOrWent = pairs.flatMap((pair) => [
    ...onlyOn(pair.base, pair.head),
    ...onlyOn(pair.head, pair.base),
  ]);
  const files = [...new Set([...changed, ...moved.map(({ file }) => file).filter(isCovered)])].filter(
    (path) => hasExtension(path, SOURCE_EXTENSIONS),
  );

  const [before, after] = await Promise.all([unexplainedIn(base, files), unexplainedIn(head, files)]);
  const registered = await registrationChanges(head, base, files, moves, 'added');
  const unregistered = await registrationChanges(base, head, files, moves, 'removed');
  const reregistered = new Set([...registered, ...unregistered].flatMap(({ tools }) => tools));
  const renames = await unsupportedRenames(base, head, files);
  const onHead = await changesOn(
    'head',
    {
      own: head,
      other: base,
      files,
      texts: editedTexts(after, before, moves),
      reregistered,
    },
    moves,
  );
  const onBase = await changesOn(
    'base',
    {
      own: base,
      other: head,
      files,
      texts: editedTexts(before, after, moves),
      reregistered,
    },
    moves,
  );

  const borrowed = await stillBorrowed(base, head);
  const kept = new Set([...onHead.lost, ...borrowed.map(({ tool }) => tool)]);

  const movedNames = new Set(cameOrWent.map(({ name }) => name));
  const isUnexplained = ({ tools }: RegistrationChange): boolean =>
    tools.length > 0 ? !tools.some((name) => movedNames.has(name)) : movedNames.size === 0;
  const loaded = await loadedFiles(base, head, changed, moves);
  const isNews = (part: UnreadPart): boolean =>
    !restsOnlyOn(loaded, part, base, head) && !(part.narrows && movedNames.size > 0);
  const partsOn = (side: keyof Revisions, { parts }: SideChanges): UnreadPart[] =>
    parts.filter((part) => isNews(part) && !isOfUnboundTools(part, side, pairs));
  const ofBase = [...unregistered.filter(isUnexplained), ...partsOn('base', onBase)].filter(
    ({ file }) => moves.has(file) || !wentWithServer(file, pairs, revisions),
  );
  const unread = [
    ...renames.parts,
    ...borrowed.map(({ part }) => part),
    ...partsOn('head', onHead),
    ...registered.filter(isUnexplained),
    ...(await onHeadLines(ofBase, base, head, moves)),
    ...(await editedUnserved(base, head)),
    ...(await editedConstants(head, base, files)),
    ...loaded,
    ...(await movedPointers(base, head)),
    ...(await undecodedFiles(head, edited)),
    ...(await undecodedToolFiles(revisions.head, edited)),
  ];
  // With nothing left to read, every later pull request would be stopped, so this one must not pass as unchanged.
  if (head.tools.length === 0) return { pairs, unread };
  const named = (tool: Tool): Tool => {
    const name = renames.names.get(tool);
    return name === undefined ? tool : { ...tool, name };
  };
  const restored = pairs.map((pair) => ({
    base: withTools(
      pair.base,
      pair.head.tools.filter((tool) => onBase.lost.includes(tool)),
    ),
    head: withTools(
      { ...pair.head, tools: pair.head.tools.map(named) },
      pair.base.tools.filter((tool) => kept.has(tool)),
    ),
  }));
  return { pairs: restored, unread };
}
