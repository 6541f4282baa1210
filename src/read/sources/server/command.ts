import type { Child, Ended } from '../../../host/types.ts';
import type { Json } from '../../../model/json.ts';
import { ListingFailure, howItEnded } from './failure.ts';

/** For a command that may have to install and compile first. */
export const BUILD_TIMEOUT_MS = 600_000;

export async function succeeded(what: string, child: Child, remedy: string): Promise<Ended> {
  const end = await child.ended;
  if (end.exitCode === 0 && !end.timedOut) return end;
  throw new ListingFailure(`${what} failed: ${howItEnded(end, BUILD_TIMEOUT_MS)}.`, remedy, end);
}

export async function printedJson(command: string, child: Child): Promise<Json> {
  const end = await succeeded(
    `The command \`${command}\``,
    child,
    'A commit is checked out fresh, so the command must install what it needs: `npm ci >&2 && …`.',
  );
  try {
    return JSON.parse(end.stdout.trim()) as Json;
  } catch {
    throw new ListingFailure(
      `The command \`${command}\` did not print JSON.`,
      'Send all other output to standard error. `npm run` needs `--silent`.',
      end,
    );
  }
}
