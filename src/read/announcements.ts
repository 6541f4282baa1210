import { changedFiles } from '../host/revision/search.ts';
import type { Revision, RevisionRange, Revisions } from '../host/revision/types.ts';
import { mapInTurn } from '../model/collections.ts';
import { noneIfUnreadable } from '../model/errors.ts';
import type { Announcement } from '../model/evidence.ts';
import { eitherOf } from '../model/text/patterns.ts';

const RELEASE_NOTES = eitherOf(
  'i',
  /(?:^|\/)(?:change(?:log|s)|history|news|release(?:s|[-_]?notes)|upgrad(?:e|ing)|migrati(?:on|ng))(?:[\w.-]*\.(?:mdx?|rst|txt))?$/,
  // One file for each change, as Changesets, Changie, Towncrier and Reno keep them.
  /(?:^|\/)(?:\.changesets?|\.changes|\.?changelog(?:\.d|s)?|newsfragments|release[-_]?notes)\/(?!.*\.(?:[cm]?[jt]sx?|py|go|json)$)/,
);
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|Cargo\.toml)$/;
const MAJOR_VERSION = /^\s*"?version"?\s*[:=]\s*["'](\d+)\./m;
const MOST_FILES = 50;

async function addedTo(file: string, { base, head }: Revisions): Promise<Announcement[]> {
  const old = new Set(base.files.has(file) ? (await base.read(file)).split('\n') : []);
  const added = (await head.read(file)).split('\n').filter((line) => !old.has(line));
  return [{ file, text: added.join('\n') }];
}

/** A package that goes to a new major version tells its users to expect breaks. */
async function majorBumpIn(file: string, { base, head }: Revisions): Promise<Announcement[]> {
  const majorOn = async (side: Revision): Promise<number> =>
    Number(MAJOR_VERSION.exec(await side.read(file))?.[1]);
  return (await majorOn(head)) > (await majorOn(base)) ? [{ file, text: '', isMajor: true }] : [];
}

/** What a change says of itself: the lines that it adds to release notes, a new major version, and its commits' messages. */
export async function findAnnouncements(revisions: RevisionRange): Promise<Announcement[]> {
  const { base, head, messages } = revisions;
  const changed = changedFiles(base, head).filter((file) => head.files.has(file));
  const inFiles = async (pattern: RegExp, read: typeof addedTo): Promise<Announcement[]> => {
    const files = changed.filter((file) => pattern.test(file)).slice(0, MOST_FILES);
    return (await mapInTurn(files, (file) => read(file, revisions).catch(noneIfUnreadable))).flat();
  };
  return [
    ...(await inFiles(RELEASE_NOTES, addedTo)),
    ...(await inFiles(MANIFEST, majorBumpIn)),
    ...((await messages?.()) ?? []).map((text) => ({ text })),
  ];
}
