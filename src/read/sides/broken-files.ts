import { normalPath } from '../../host/revision/globs.ts';
import { overlay } from '../../host/revision/memory.ts';
import type { Revision, Revisions } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import { InputError } from '../../model/errors.ts';
import { remarked, type Remarked } from '../../model/remarks.ts';
import type { ToolsetEntry } from '../config/plan.ts';
import type { LoadedToolset } from '../sources/types.ts';
import { unreadFile } from '../sources/unread-file.ts';
import { filesOf, isRunning, loadEntry } from './load-entry.ts';

/** The files that stop an entry from being read, each with its fault. */
export type Faults = ReadonlyMap<string, InputError>;

/** The file that an error is about, if the entry's tools would be read from it. */
export function faultyFile(
  { place }: InputError,
  entry: ToolsetEntry,
  revision: Revision,
): string | undefined {
  const file = place?.file ?? '';
  return !isRunning(entry) && file !== entry.place.file && revision.files.has(file) ? file : undefined;
}

/** The files are emptied and not deleted, so that imports still lead where they did. */
export function withoutFaults(revision: Revision, faults: Faults): Revision {
  return faults.size === 0
    ? revision
    : overlay(revision, new Map(Array.from(faults.keys(), (file) => [file, ''])));
}

function isNamed(file: string, { locations: { tools = [], system } }: ToolsetEntry): boolean {
  return [...tools, system ?? ''].map(normalPath).includes(file);
}

interface PastFaults {
  faults: Faults;
  /** Or else the error that could not be set aside. */
  loaded: Remarked<LoadedToolset[]> | InputError;
}

/** Loads an entry, setting aside each broken file that the config does not name and that `isExcused`. */
async function loadPastFaults(
  entry: ToolsetEntry,
  revision: Revision,
  host: Host,
  isExcused: (file: string) => Promise<boolean>,
): Promise<PastFaults> {
  const faults = new Map<string, InputError>();
  for (;;) {
    try {
      return { faults, loaded: await loadEntry(entry, withoutFaults(revision, faults), host) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const file = faultyFile(error, entry, revision);
      if (file === undefined || faults.has(file) || isNamed(file, entry) || !(await isExcused(file)))
        return { faults, loaded: error };
      faults.set(file, error);
    }
  }
}

/** The toolsets of a revision that was read before, and may have broken files that did not stop that. */
export async function reloadEntry(
  entry: ToolsetEntry,
  revision: Revision,
  host: Host,
): Promise<LoadedToolset[]> {
  const { loaded } = await loadPastFaults(entry, revision, host, async () => true);
  if (loaded instanceof InputError) throw loaded;
  return loaded.value;
}

export interface LoadedHead {
  toolsets: LoadedToolset[];
  /** The files that are broken on both sides, by each side's name for them. */
  faults: Record<keyof Revisions, Faults>;
}

/** The head's toolsets. A file that was already broken on the base, there or under another name, does not stop it. */
export async function loadHead(
  entries: { base?: ToolsetEntry; head: ToolsetEntry },
  { base, head }: Revisions,
  host: Host,
): Promise<Remarked<LoadedHead>> {
  let onBase: Faults | undefined;
  const shared = new Map<string, InputError>();
  const wasBroken = async (file: string): Promise<boolean> => {
    onBase ??= entries.base && (await loadPastFaults(entries.base, base, host, async () => true)).faults;
    const same = [...(onBase ?? [])].filter(
      ([old]) => old === file || (!head.files.has(old) && base.files.get(old) === head.files.get(file)),
    );
    for (const [old, fault] of same) shared.set(old, fault);
    return same.length > 0;
  };
  const { faults, loaded } = await loadPastFaults(entries.head, head, host, wasBroken);
  if (loaded instanceof InputError) throw loaded;
  const [first] = faults.values();
  if (first && filesOf(loaded.value).size === 0) throw first;
  const notices = Array.from(faults.values(), ({ message }) => ({
    prominent: true,
    message: `A file that was already broken on the base was not read. ${message}`,
  }));
  return remarked({ toolsets: loaded.value, faults: { base: shared, head: faults } }, loaded, { notices });
}

/** The toolsets with each broken file as unread, so that an edit to one is announced. */
export function withUnread(toolsets: LoadedToolset[], faults: Faults, revision: Revision): LoadedToolset[] {
  const coverage = toolsets[0]?.coverage;
  if (faults.size === 0 || !coverage) return toolsets;
  const unread = [
    ...coverage.unread,
    ...Array.from(faults, ([file, fault]) => unreadFile(file, fault, revision)),
  ];
  const widened = { ...coverage, unread };
  return toolsets.map((toolset) => ({ ...toolset, coverage: widened }));
}
