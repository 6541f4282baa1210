import { filesMatching, isGlob } from '../../host/revision/globs.ts';
import { overlay } from '../../host/revision/memory.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import { InputError } from '../../model/errors.ts';
import { attempt, type Remarks } from '../../model/remarks.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import type { SidePlan, ToolsetEntry } from '../config/plan.ts';
import type { Plan } from '../config/resolve.ts';
import { loadToolsets } from '../sources/load.ts';
import { checkComparable } from '../sources/server/comparable.ts';
import type { LoadedToolset } from '../sources/types.ts';

export interface Revisions {
  base: Revision;
  head: Revision;
}

export function filesOf(toolsets: readonly LoadedToolset[]): Set<string> {
  return new Set(
    toolsets.flatMap(({ tools }) =>
      tools.flatMap((tool) => [tool, ...Object.values(tool.variants ?? {})]).map(({ file }) => file),
    ),
  );
}

async function load(
  entry: ToolsetEntry,
  revision: Revision,
  host: Host,
  log?: Remarks,
  expected: ReadonlySet<string> = new Set(),
): Promise<LoadedToolset[]> {
  const { toolsets, notices } = await loadToolsets(entry, revision, expected, host);
  log?.notices.push(...notices.map((message) => ({ message })));
  return toolsets;
}

/** A mistyped path among several would otherwise just leave its tools unchecked. */
function checkPaths({ locations, place }: ToolsetEntry, revisions: readonly Revision[]): void {
  const paths = (locations.tools ?? []).filter((path) => !isGlob(path));
  const missing = paths.find((path) =>
    revisions.every((revision) => filesMatching(revision, [path]).length === 0),
  );
  if (missing === undefined) return;
  const known = revisions.flatMap(({ files }) => [...files.keys()]);
  throw new InputError(
    `\`tools\` names \`${missing}\`, which does not exist.`,
    didYouMean(missing, known, 'Give a path from the root of the repository.'),
    place,
  );
}

/** Drops what discovery found again of the toolsets that the same config names. */
function withoutRediscovered(toolsets: LoadedToolset[]): LoadedToolset[] {
  return toolsets.filter((toolset) => {
    if (toolset.entry.name !== undefined) return true;
    const named = toolsets.filter(
      ({ entry }) => entry.name !== undefined && entry.inherited === toolset.entry.inherited,
    );
    const claimed = new Set(named.flatMap(({ tools }) => tools.map(({ name, file }) => `${file} ${name}`)));
    const isOwn = toolset.agent || toolset.tools.some(({ name, file }) => !claimed.has(`${file} ${name}`));
    return isOwn && !named.some(({ name }) => name === toolset.name);
  });
}

export async function loadSide(
  plan: SidePlan,
  revision: Revision,
  host: Host,
  log: Remarks,
): Promise<LoadedToolset[]> {
  const toolsets: LoadedToolset[] = [];
  for (const entry of plan.entries) {
    await attempt(log, 'source', entry.name, async () => {
      checkPaths(entry, [revision]);
      toolsets.push(...(await load(entry, revision, host, log)));
    });
  }
  return withoutRediscovered(toolsets);
}

/**
 * A server that fails on the base may only lack its dependencies there, and would then never be compared.
 * It counts as repaired only if the head works in a folder that is just as bare.
 */
async function worksWhenClean(
  entry: ToolsetEntry,
  { folder, ...head }: Revision,
  host: Host,
): Promise<boolean> {
  if (!folder) return false;
  return load(entry, { ...head, folder: () => folder(true) }, host).then(
    () => true,
    () => false,
  );
}

/** A pull request that repairs the base is not blocked: the head stands in for what cannot be read. */
async function loadBase(
  entry: ToolsetEntry,
  { base, head }: Revisions,
  onHead: LoadedToolset[],
  host: Host,
  log: Remarks,
  replaced: string[] = [],
): Promise<LoadedToolset[]> {
  try {
    return await load(entry, base, host, undefined, filesOf(onHead));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const file = error.place?.file ?? '';
    // Two files that are compared by hand are no pull request to let through.
    if (!base.commit && entry.locations.tools?.join() === file) throw error;
    const running = entry.locations.server ?? entry.locations.command;
    const hasStandIn = head.files.has(file) || filesOf(onHead).size > 1;
    if (
      !running &&
      file !== entry.place.file &&
      base.files.has(file) &&
      hasStandIn &&
      !replaced.includes(file)
    ) {
      log.notices.push({
        prominent: true,
        uncompared: true,
        message: `\`${file}\` is broken on the base, so its tools were not compared.`,
      });
      const mended = overlay(base, new Map([[file, head.files.has(file) ? await head.read(file) : null]]));
      return loadBase(entry, { base: mended, head }, onHead, host, log, [...replaced, file]);
    }
    const headEntry = onHead[0]?.entry;
    if (!headEntry || (running && !(await worksWhenClean(headEntry, head, host)))) {
      throw new InputError(
        `On the base: ${error.message}`,
        running ? 'The base runs in a new folder, where `setup` must install all that it needs.' : '',
      );
    }
    log.notices.push({
      prominent: true,
      uncompared: true,
      message: `The base's tools cannot be read, so nothing was compared: ${error.message}`,
    });
    return onHead;
  }
}

async function loadEntry(
  name: string | undefined,
  plan: Plan,
  revisions: Revisions,
  host: Host,
  log: Remarks,
): Promise<[LoadedToolset[], LoadedToolset[]]> {
  const [baseEntry, headEntry] = [plan.base, plan.head].map(({ entries }) =>
    entries.find((entry) => entry.name === name),
  );
  if (headEntry)
    checkPaths(headEntry, headEntry.inherited ? [revisions.head, revisions.base] : [revisions.head]);
  if (baseEntry && headEntry) checkComparable(baseEntry.locations, headEntry.locations, headEntry.place);
  const head = headEntry ? await load(headEntry, revisions.head, host, log) : [];
  const base = baseEntry ? await loadBase(baseEntry, revisions, head, host, log) : [];
  // A tool file that was damaged beyond recognition must not read as its tools being removed.
  const [before, after] = [filesOf(base), filesOf(head)];
  const emptied = [...before].some((file) => !after.has(file) && revisions.head.files.has(file));
  const isStatic = headEntry && !(headEntry.locations.server ?? headEntry.locations.command);
  const sides: [LoadedToolset[], LoadedToolset[]] = [
    base,
    emptied && isStatic ? await load(headEntry, revisions.head, host, log, before) : head,
  ];
  // Examples count on neither side once either has tools of its own.
  const hasOwn = sides.flat().some(({ example, tools }) => !example && tools.length > 0);
  const kept = (toolsets: LoadedToolset[]): LoadedToolset[] =>
    toolsets.filter(({ example }) => !(hasOwn && example));
  return [kept(sides[0]), kept(sides[1])];
}

/** Both sides' toolsets. An entry that fails is left out of both, with a gap. */
export async function loadBoth(
  plan: Plan,
  revisions: Revisions,
  host: Host,
  log: Remarks,
): Promise<{ base: LoadedToolset[]; head: LoadedToolset[] }> {
  const loaded: [LoadedToolset[], LoadedToolset[]][] = [];
  for (const name of new Set([...plan.head.entries, ...plan.base.entries].map((entry) => entry.name))) {
    loaded.push(
      (await attempt(log, 'source', name, () => loadEntry(name, plan, revisions, host, log))) ?? [[], []],
    );
  }
  return {
    base: withoutRediscovered(loaded.flatMap(([base]) => base)),
    head: withoutRediscovered(loaded.flatMap(([, head]) => head)),
  };
}
