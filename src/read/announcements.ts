import { changedFiles } from '../host/revision/search.ts';
import type { RevisionRange, Revisions } from '../host/revision/types.ts';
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
const MOST_FILES = 50;

async function addedTo(file: string, { base, head }: Revisions): Promise<Announcement[]> {
  const old = new Set(base.files.has(file) ? (await base.read(file)).split('\n') : []);
  const added = (await head.read(file)).split('\n').filter((line) => !old.has(line));
  return [{ file, text: added.join('\n') }];
}

/** What a change says of itself: the lines that it adds to release notes, and then its commits' messages. */
export async function findAnnouncements(revisions: RevisionRange): Promise<Announcement[]> {
  const { base, head, messages } = revisions;
  const files = changedFiles(base, head)
    .filter((file) => head.files.has(file) && RELEASE_NOTES.test(file))
    .slice(0, MOST_FILES);
  const notes = await mapInTurn(files, (file) => addedTo(file, revisions).catch(noneIfUnreadable));
  return [...notes.flat(), ...((await messages?.()) ?? []).map((text) => ({ text }))];
}
