import { changedFiles } from '../host/revision/search.ts';
import type { Revision, RevisionRange, Revisions } from '../host/revision/types.ts';
import { beyond, mapInTurn } from '../model/collections.ts';
import { noneIfUnreadable } from '../model/errors.ts';
import type { Announcement } from '../model/evidence.ts';
import { eitherOf } from '../model/text/patterns.ts';
import { pathKind } from './sources/path-kind.ts';

const RELEASE_NOTES = eitherOf(
  'i',
  /(?:^|\/)(?:change(?:log|s)|history|news|release(?:s|[-_]?notes)|upgrad(?:e|ing)|migrati(?:on|ng))(?:[\w.-]*\.(?:mdx?|rst|txt))?$/,
  // One file for each change, as Changesets, Changie, Towncrier and Reno keep them.
  /(?:^|\/)(?:\.changesets?|\.changes|\.?changelog(?:\.d|s)?|newsfragments|release[-_]?notes)\/(?!.*\.(?:[cm]?[jt]sx?|py|go|json)$)/,
);
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|Cargo\.toml)$/;
const MAJOR_VERSION = /^[ \t]*"?version"? *[:=] *["'](\d+)\./m;
const MOST_FILES = 50;

async function linesOf(file: string, side: Revision): Promise<string[]> {
  if (!side.files.has(file)) return [];
  return side.read(file).then((text) => text.split('\n').map((line) => line.trimEnd()), noneIfUnreadable);
}

/** The lines that each file gains. One that only moves, even to another of the files, is no news. */
async function addedTo(files: readonly string[], { base, head }: Revisions): Promise<Announcement[]> {
  const isNew = beyond((await mapInTurn(files, (file) => linesOf(file, base))).flat());
  // The newest release stands first, so the old copies of a heading are the last.
  return mapInTurn(files, async (file) => ({
    file,
    text: (await linesOf(file, head)).toReversed().filter(isNew).toReversed().join('\n'),
  }));
}

/** A package that goes to a new major version tells its users to expect breaks. */
async function majorBumpIn(file: string, { base, head }: Revisions): Promise<Announcement[]> {
  const majorOn = async (side: Revision): Promise<number> =>
    Number(MAJOR_VERSION.exec((await linesOf(file, side)).join('\n'))?.[1]);
  return (await majorOn(head)) > (await majorOn(base)) ? [{ file, text: '', isMajor: true }] : [];
}

/** What a change says of itself: what it adds to release notes, a new major version, and its commits' messages. */
export async function findAnnouncements(revisions: RevisionRange): Promise<Announcement[]> {
  const changed = changedFiles(revisions.base, revisions.head);
  const notes = changed.filter((file) => RELEASE_NOTES.test(file));
  const manifests = changed.filter((file) => MANIFEST.test(file) && pathKind(file) === 'product');
  return [
    ...(await addedTo(notes.slice(0, MOST_FILES), revisions)),
    ...(await mapInTurn(manifests.slice(0, MOST_FILES), (file) => majorBumpIn(file, revisions))).flat(),
    ...((await revisions.messages?.()) ?? []).map((text) => ({ text })),
  ];
}
