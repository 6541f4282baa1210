import type { Revision } from '../host/revision/types.ts';
import type { Host } from '../host/types.ts';
import { attempt, withoutRepeats, type Remarks } from '../model/remarks.ts';
import type { Overrides } from '../model/settings.ts';
import { survey } from '../read/sides/survey.ts';
import { createRunner } from '../route/runner.ts';
import { TRUSTED } from './review.ts';

/** Fills the cache for the reviews that will have `head` as their base. It closes the revision. */
export async function warmCache(
  { head, overrides }: { head: Revision; overrides: Overrides },
  host: Host,
): Promise<Remarks> {
  const failures: Remarks = { gaps: [], notices: [] };
  const log = await attempt(failures, 'config', undefined, async () => {
    const found = await survey({ revision: head, overrides }, host);
    const runner = createRunner(found.run, TRUSTED, host, found.log);
    for (const { side } of found.toolsets) await runner.warm(side, head);
    return found.log;
  }).finally(() => head.close());
  return withoutRepeats(log ?? failures);
}
