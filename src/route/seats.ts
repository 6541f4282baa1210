import type { Picker } from '../model/pick.ts';
import type { RouterSpec } from '../model/router-spec.ts';
import { agentIn, editsAgent, type Checkout } from './agent.ts';
import { notice, reportFault, type Context } from './batch.ts';
import { pointOutUnusedKey, replacedRouters, type Opened, type Routers } from './routers.ts';
import { RouterFault } from './routers/fault.ts';
import { lexicalRouter } from './routers/offline/lexical.ts';
import type { Router } from './routers/types.ts';
import { createStage, type Seat } from './stage.ts';

/** The two are one seat, unless the pull request changes the router. */
interface Column {
  base: Seat;
  head: Seat;
}

export interface Seats {
  /** One for each of the head's routers that could be opened. */
  columns: Column[];
  search: Picker;
  /** The offline picker that routes, or else `search`. */
  ranker: Picker;
}

/** Makes each of a toolset's routers ready for the tools of both sides. */
export async function takeSeats(
  base: Checkout | undefined,
  head: Checkout,
  routers: Routers,
  context: Context,
): Promise<Seats> {
  const { name, tools, cases, settings } = head.side;
  const corpus = [...(base?.side.tools ?? []), ...tools];
  const search = await lexicalRouter.prepare(corpus);
  const pickers = new Map<Router, Picker>([[lexicalRouter, search]]);
  const seat = async ({ router, named }: Opened): Promise<Seat> => {
    const picker = pickers.get(router) ?? (await router.prepare(corpus));
    pickers.set(router, picker);
    return { router, picker, named };
  };

  const replaced = replacedRouters(base?.side.settings.routers ?? [], settings.routers);
  const column = async (spec: RouterSpec): Promise<Column> => {
    // With no case to run, a missing key is no loss.
    const open = cases.length > 0 ? routers.openOrStandIn : routers.open;
    const opened = await open(spec, settings, agentIn(head));
    const own = await seat(opened);
    const old = replaced.get(spec);
    if (!base || opened.standIn || !(old ?? editsAgent(spec, base, head))) return { base: own, head: own };
    const before = await seat(await routers.open(old ?? spec, base.side.settings, agentIn(base)));
    return { base: old || (await stillRuns(before, base, search, context)) ? before : own, head: own };
  };

  const columns: Column[] = [];
  for (const spec of settings.routers) {
    await column(spec).then(
      (one) => columns.push(one),
      (error: unknown) => reportFault(error, name, context.log, [0, cases.length]),
    );
  }
  const { shard } = context.run;
  if (shard) {
    const share = `This is shard ${shard.index} of ${shard.count}: it only takes its share of the samples, and is no verdict.`;
    notice(context.log, `${share} Run once more without \`shard\`, on the caches of all shards.`, true);
  }
  if (cases.length > 0) pointOutUnusedKey(settings, context);
  const ranker = columns.find((one) => one.head.router.offline)?.head.picker ?? search;
  return { columns: withoutRepeats(columns), search, ranker };
}

/** A fresh checkout of the base lacks whatever the workflow installed, so its agent may not start. */
async function stillRuns(
  seat: Seat,
  { side }: Checkout,
  search: Picker,
  { run, log }: Context,
): Promise<boolean> {
  const [first] = side.cases;
  if (!first || run.dryRun) return true;
  try {
    await createStage({ toolset: side, settings: side.settings, seat, search }).observe(first, 0);
    return true;
  } catch (error) {
    if (!(error instanceof RouterFault)) throw error;
    notice(
      log,
      `The edit to the agent was not checked: the base's agent could not run, so the head's ran on both sides. ${error.problem}`,
      true,
    );
    return false;
  }
}

/** Several routers without a key have one stand-in, and it runs once. */
function withoutRepeats(columns: readonly Column[]): Column[] {
  return columns.filter(
    ({ head }, index) =>
      head.named ||
      !columns.some(({ head: other }, at) => other.router === head.router && (other.named || at < index)),
  );
}
