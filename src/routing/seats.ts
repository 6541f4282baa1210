import type { RouterSpec } from '../config/types.ts';
import { lexicalRouter } from '../providers/offline/lexical.ts';
import type { Picker, Router } from '../providers/types.ts';
import type { Side } from '../review/evidence.ts';
import type { Revision } from '../revision/types.ts';
import type { Tool } from '../toolset/types.ts';
import { agentIn } from './agent.ts';
import { notice, reportFault, type Context } from './batch.ts';
import { pointOutUnusedKey, replacedRouters, type Opened, type Routers } from './routers.ts';
import type { Seat } from './stage.ts';

export interface Seats {
  /** One for each of the head's routers that could be opened. The two are one seat unless the router changed. */
  columns: { base: Seat; head: Seat }[];
  search: Picker;
  /** The offline picker that routes, or else `search`. */
  ranker: Picker;
}

/** Makes each of a toolset's routers ready for the tools of both sides. */
export async function takeSeats(
  { base, head, revision }: { base?: Side; head: Side; revision?: Revision },
  routers: Routers,
  context: Context,
): Promise<Seats> {
  const corpus: Tool[] = [...(base?.tools ?? []), ...head.tools];
  const search = await lexicalRouter.prepare(corpus);
  const pickers = new Map<Router, Picker>([[lexicalRouter, search]]);
  const seat = async ({ router, named }: Opened): Promise<Seat> => {
    const picker = pickers.get(router) ?? (await router.prepare(corpus));
    pickers.set(router, picker);
    return { router, picker, named };
  };

  const agent = agentIn(revision, head);
  const replaced = replacedRouters(base?.settings.routers ?? [], head.settings.routers);
  const column = async (spec: RouterSpec): Promise<Seats['columns'][number]> => {
    // With no case to run, a missing key is no loss.
    const open = head.cases.length > 0 ? routers.openOrStandIn : routers.open;
    const opened = await open(spec, head.settings, agent);
    const own = await seat(opened);
    const old = opened.standIn ? undefined : replaced.get(spec);
    return { head: own, base: base && old ? await seat(await routers.open(old, base.settings, agent)) : own };
  };

  const columns: Seats['columns'] = [];
  for (const spec of head.settings.routers) {
    await column(spec).then(
      (one) => columns.push(one),
      (error: unknown) => reportFault(error, head.name, context.log, [0, head.cases.length]),
    );
  }
  const { shard } = context.run;
  if (shard) {
    const share = `This is shard ${shard.index} of ${shard.count}: it only takes its share of the samples, and is no verdict.`;
    notice(context.log, `${share} Run once more without \`shard\`, on the caches of all shards.`, true);
  }
  if (head.cases.length > 0) pointOutUnusedKey(head.settings, context);
  // Several routers without a key have one stand-in, and it runs once.
  const distinct = columns.filter(
    ({ head: one }, index) =>
      one.named ||
      !columns.some(({ head: other }, at) => other.router === one.router && (other.named || at < index)),
  );
  return {
    columns: distinct,
    search,
    ranker: columns.find((one) => one.head.router.offline)?.head.picker ?? search,
  };
}
