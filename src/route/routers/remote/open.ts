import { priceOf } from '../../../analyze/tokens/prices.ts';
import type { Host } from '../../../host/types.ts';
import { once } from '../../../model/memo.ts';
import type { RouterSpec } from '../../../model/router-spec.ts';
import type { RunSettings, Settings } from '../../../model/settings.ts';
import { canonical } from '../../../model/text/hash.ts';
import type { RemoteRouter } from '../types.ts';
import { createBudget } from './budget.ts';
import { endpointOf, type AgentFiles } from './endpoint.ts';
import { createPace, type Pace } from './pace.ts';
import { remoteRouter } from './router.ts';

export type RemoteOpener = (spec: RouterSpec, settings: Settings, agent?: AgentFiles) => RemoteRouter;

/** Each router that it opens counts its own calls. All share one budget, and those of one spec their pace. */
export function remoteOpener(run: RunSettings, host: Host): RemoteOpener {
  const budget = createBudget(run);
  const paces = new Map<string, Pace>();
  return (spec, settings, agent) => {
    const endpoint = endpointOf(spec, host, agent);
    const pace =
      paces.get(canonical(spec)) ??
      createPace(run.concurrency, (fault, ms) =>
        host.progress(`${fault.problem} Trying again in ${Math.ceil(ms / 1000)} s.`),
      );
    paces.set(canonical(spec), pace);
    const price = once(async () =>
      endpoint.kind === 'command' ? undefined : priceOf(spec.use, settings.tokens.prices, host.now()),
    );
    return remoteRouter(endpoint, { store: host.cache, fresh: run.fresh, budget, pace, price });
  };
}
