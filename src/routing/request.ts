import type { Case } from '../cases/types.ts';
import type { Settings } from '../config/types.ts';
import type { Picker, Request, Scored } from '../providers/types.ts';
import { canonical } from '../text/hash.ts';
import { toolsMatching } from '../toolset/globs.ts';
import type { Tool, Toolset } from '../toolset/types.ts';

/** As many as Anthropic's tool search returns by default. */
const RETRIEVED = 5;

export interface Requests {
  /** The tools that the case's profile and its own list allow. */
  allowed(one: Case): readonly Tool[];
  /** What production would send for the case. */
  request(one: Case): Promise<Request>;
}

/** `search` is the lexical picker, which stands in for the client's tool search. */
export function requestsOf(toolset: Toolset, settings: Settings, search: Picker): Requests {
  const system = [toolset.system?.text, toolset.instructions?.text, situation(settings.context)]
    .filter(Boolean)
    .join('\n\n');
  const profiles = new Map(Object.entries(settings.profiles));
  const lookups = Object.entries(settings.lookups);
  const someDeferred = toolset.tools.some((tool) => tool.deferred);
  const alwaysLoaded = (tool: Tool): boolean =>
    tool.meta?.['anthropic/alwaysLoad'] === true || (someDeferred && !tool.deferred);

  // Routers remember what they work out for a list, so equal lists are one object.
  const lists = new Map<string, readonly Tool[]>();
  const allowed = ({ profile, tools: only }: Case): readonly Tool[] => {
    if (profile === undefined && !only) return toolset.tools;
    const key = canonical([profile, only]);
    let list = lists.get(key);
    if (!list) {
      const globs = profile === undefined ? undefined : profiles.get(profile);
      const named = toolset.tools.filter((tool) => only?.includes(tool.name) ?? true);
      list = globs ? toolsMatching(named, globs) : named;
      lists.set(key, list);
    }
    return list;
  };

  const request = async (one: Case): Promise<Request> => {
    const messages = [...one.history, { role: 'user' as const, content: one.message }];
    let tools = allowed(one);
    if (settings.exposure === 'search') {
      const deferred = tools.filter((tool) => !alwaysLoaded(tool));
      const found = (await matches(search, { system, messages, tools: deferred }))
        .slice(0, RETRIEVED)
        .map(({ tool }) => tool);
      tools = tools.filter((tool) => alwaysLoaded(tool) || found.includes(tool.name));
    }
    // A call that the case is about is its answer, not a step on the way.
    const steps = lookups.filter(
      ([name]) =>
        !one.expect.includes(name) && !one.forbid.includes(name) && tools.some((tool) => tool.name === name),
    );
    return { system, messages, tools, ...(steps.length > 0 && { lookups: steps }) };
  };
  return { allowed, request };
}

/** The tools that match a request at all, best first. */
export async function matches(search: Picker, request: Request): Promise<Scored[]> {
  const { ranking = [] } = await search.pick(request, 0);
  return ranking.filter(({ score }) => score > 0);
}

function situation({ date, locale, timeZone }: Settings['context']): string {
  return [
    date && `Today's date is ${date}.`,
    timeZone && `The user's time zone is ${timeZone}.`,
    locale && `The user's locale is ${locale}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
