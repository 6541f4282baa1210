import { groupBy } from '../../model/collections.ts';
import type { Cause, GeneralCause } from '../../model/routing.ts';
import { canonical } from '../../model/text/hash.ts';
import type { Tool } from '../../model/tool.ts';
import type { Renamed } from '../choose/pairs.ts';
import { toolDigest } from '../routers/definition.ts';
import { shareRouter, type RoutingSetup } from '../sample/side.ts';

/** One difference between the sides that can change a pick. */
export interface Edit {
  cause: Cause;
  /** The names, on either side, of the tools that it touches. Empty: it bears on every request. */
  tools: string[];
  revert(setup: RoutingSetup): RoutingSetup;
}

export function editsBetween(base: RoutingSetup, head: RoutingSetup, renamed: Renamed): Edit[] {
  return [...toolEdits(base, head, renamed), ...generalEdits(base, head)];
}

/** A rename or a consolidation is one edit, named after the tool that the head has. */
function toolEdits(base: RoutingSetup, head: RoutingSetup, renamed: Renamed): Edit[] {
  const onHead = groupBy(head.toolset.tools, ({ name }) => name);
  const onBase = groupBy(base.toolset.tools, ({ name }) => renamed.get(name) ?? name);
  const state = (tools: Tool[]): string =>
    canonical(tools.map((tool) => [toolDigest(tool), tool.deferred, tool.meta?.['anthropic/alwaysLoad']]));
  return [...new Set([...onHead.keys(), ...onBase.keys()])]
    .map((name) => ({ name, before: onBase.get(name) ?? [], after: onHead.get(name) ?? [] }))
    .filter(({ before, after }) => state(before) !== state(after))
    .map(({ name, before, after }) => ({
      cause: { kind: 'tool', tool: name },
      tools: [...before, ...after].map((tool) => tool.name),
      revert: (setup) => {
        const tools = setup.toolset.tools.filter((tool) => !after.includes(tool));
        const place = after[0]
          ? setup.toolset.tools.indexOf(after[0])
          : base.toolset.tools.findIndex((tool) => before.includes(tool));
        return { ...setup, toolset: { ...setup.toolset, tools: tools.toSpliced(place, 0, ...before) } };
      },
    }));
}

function generalEdits(base: RoutingSetup, head: RoutingSetup): Edit[] {
  const { router, picker, named } = base;
  const { system, instructions } = base.toolset;
  const { profiles, exposure, lookups, context } = base.settings;
  const edit = (kind: GeneralCause, read: (setup: RoutingSetup) => unknown, revert: Edit['revert']): Edit[] =>
    canonical(read(base)) === canonical(read(head)) ? [] : [{ cause: { kind }, tools: [], revert }];
  return [
    ...edit(
      'system',
      ({ toolset }) => toolset.system?.text ?? '',
      (setup) => ({ ...setup, toolset: { ...setup.toolset, system } }),
    ),
    ...edit(
      'instructions',
      ({ toolset }) => toolset.instructions?.text ?? '',
      (setup) => ({ ...setup, toolset: { ...setup.toolset, instructions } }),
    ),
    ...edit(
      'router',
      (setup) => shareRouter(setup, base),
      (setup) => ({ ...setup, router, picker, named }),
    ),
    ...edit(
      'profile',
      ({ settings }) => settings.profiles,
      (setup) => ({ ...setup, settings: { ...setup.settings, profiles } }),
    ),
    ...edit(
      'settings',
      ({ settings }) => [settings.exposure, settings.lookups, settings.context],
      (setup) => ({ ...setup, settings: { ...setup.settings, exposure, lookups, context } }),
    ),
  ];
}
