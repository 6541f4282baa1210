import { InputError, type Place } from '../../../model/errors.ts';
import type { Locations } from '../../../model/settings.ts';

/** A URL that nothing starts answers the same for every commit, so a review of it could only ever pass. */
export function checkComparable(base: Locations, head: Locations, place: Place): void {
  const [before, after] = [base.server, head.server];
  if (!after?.url || after.url !== before?.url || before.command || after.command) return;
  throw new InputError(
    `Both sides would be read from the one server at \`${after.url}\`, so no change could show.`,
    'Add a `command` beside `url` that starts the server from each commit, or commit its tool list as a file.',
    place,
  );
}
