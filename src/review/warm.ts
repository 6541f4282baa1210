import type { Overrides } from '../config/types.ts';
import type { Host } from '../host/types.ts';
import type { Revision } from '../revision/types.ts';
import { createRunner } from '../routing/runner.ts';
import { attempt, withoutRepeats } from './gaps.ts';
import { TRUSTED } from './review.ts';
import { survey } from './survey.ts';
import type { Log } from './types.ts';

/** Fills the cache for the reviews that will have `head` as their base. It closes the revision. */
export async function warmCache(
  { head, overrides }: { head: Revision; overrides: Overrides },
  host: Host,
): Promise<Log> {
  const failures: Log = { gaps: [], notices: [] };
  const log = await attempt(failures, 'config', undefined, async () => {
    const found = await survey({ revision: head, overrides }, host);
    const runner = createRunner(found.run, TRUSTED, host, found.log);
    for (const { side } of found.toolsets) await runner.warm(side, head);
    return found.log;
  }).finally(() => head.close());
  return withoutRepeats(log ?? failures);
}
