import type { Revision } from '../../host/revision/types.ts';
import type { InputError } from '../../model/errors.ts';
import type { UnreadPart } from '../../model/unread.ts';

/** The file that has this fault, as one part: any edit to it shows, and a move does not. */
export function unreadFile(
  file: string,
  { place, explanation }: InputError,
  { files }: Revision,
): UnreadPart {
  const line = place?.line ?? 1;
  const reason = explanation.charAt(0).toLowerCase() + explanation.slice(1);
  return { file, line, endLine: line, reason, digest: files.get(file) ?? file };
}
