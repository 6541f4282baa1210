import type { Host } from '../host/types.ts';
import type { RunSettings } from '../model/settings.ts';
import { createRouters, type Routers } from './routers/open.ts';

/** What all the routing of one run shares. */
export interface RoutingContext {
  run: RunSettings;
  host: Host;
  routers: Routers;
}

export function routingContext(run: RunSettings, host: Host): RoutingContext {
  return { run, host, routers: createRouters(run, host) };
}
