import { successorOf } from '../analyze/overlap/references.ts';
import type { Case } from '../model/case.ts';
import type { Picker, PickRequest, ToolPick } from '../model/pick.ts';
import type { Settings } from '../model/settings.ts';
import type { Tool, Toolset } from '../model/tool.ts';
import { grade, type Grade } from './grade.ts';
import { requestsOf, type Requests } from './request.ts';
import { RouterFault } from './routers/fault.ts';
import type { Router } from './routers/types.ts';

/** A router that is ready to pick. */
export interface Seat {
  router: Router;
  picker: Picker;
  /** The user named this router, so its findings block. */
  named: boolean;
}

/** All that decides a pick, apart from the case. */
export interface Setup {
  toolset: Toolset;
  settings: Settings;
  seat: Seat;
  /** The lexical picker over both sides. */
  search: Picker;
}

export interface Observation extends Grade {
  pick: ToolPick;
  /** The case may use a right tool, and tool search did not bring it. */
  notRetrieved: boolean;
}

/** One side, as one router sees it. */
export interface Stage extends Setup, Requests {
  observe(one: Case, sample: number): Promise<Observation>;
  /** Each fault that this side met, with the case that met it first. */
  faults: ReadonlyMap<unknown, Case>;
}

export function createStage({ toolset, settings, seat, search }: Setup): Stage {
  const requests = requestsOf(toolset, settings, search);
  const successors = new Map<Tool, string | undefined>();
  const successor = (tool: Tool): string | undefined => {
    if (!successors.has(tool)) successors.set(tool, successorOf(tool, toolset.tools));
    return successors.get(tool);
  };

  const faults = new Map<unknown, Case>();
  const observe = async (one: Case, sample: number): Promise<Observation> => {
    const request = await requests.request(one);
    const pick = await pickFor(seat, request, sample).catch((error: unknown) => {
      if (error instanceof RouterFault && !faults.has(error)) faults.set(error, one);
      throw error;
    });
    const heirs = toolset.tools.filter((tool) => one.expect.includes(tool.name)).map(successor);
    const isRight = (tool: Tool): boolean => one.expect.includes(tool.name) || heirs.includes(tool.name);
    const right = request.tools.filter(isRight);
    const notRetrieved = right.length === 0 && requests.allowed(one).some(isRight);
    return { ...(await grade(pick, one, right)), pick, notRetrieved };
  };
  return { toolset, settings, seat, search, ...requests, observe, faults };
}

async function pickFor(seat: Seat, request: PickRequest, sample: number): Promise<ToolPick> {
  if (request.tools.length === 0) return { calls: [] };
  const pick = await seat.picker.pick(request, sample);
  const step = request.lookups?.find(([name]) => name === pick.calls[0]?.name)?.[0];
  if (!seat.router.offline || step === undefined) return pick;
  // An offline router cannot read a lookup's result. It goes on by choosing among the other tools.
  return pickFor(seat, { ...request, tools: request.tools.filter((tool) => tool.name !== step) }, sample);
}
