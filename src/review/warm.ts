import type { Revision } from '../host/revision/types.ts';
import type { Host } from '../host/types.ts';
import { mapInTurn } from '../model/collections.ts';
import { attempt, remarked, remarksOf, type Remarks } from '../model/remarks.ts';
import type { Overrides } from '../model/settings.ts';
import { loadRevision } from '../read/sides/load-revision.ts';
import type { Share } from '../route/choose/share.ts';
import { routingContext } from '../route/context.ts';
import { runOneSide } from '../route/run-one-side.ts';

/** Fills the cache for the reviews that will have `head` as their base. It closes the revision. */
export async function warmCache(
  { head, overrides, share }: { head: Revision; overrides: Overrides; share: Share },
  host: Host,
): Promise<Remarks> {
  const warmed = await attempt('config', undefined, async () => {
    const loaded = await loadRevision({ revision: head, overrides }, host);
    const context = routingContext(loaded.run, host);
    const runs = await mapInTurn(loaded.toolsets, ({ side }) =>
      runOneSide({ side, revision: head }, share, context),
    );
    return remarked(undefined, loaded, ...runs);
  }).finally(() => head.close());
  return remarksOf(warmed);
}
