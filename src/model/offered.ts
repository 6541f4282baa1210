import type { Case } from './case.ts';
import { toolsMatching } from './globs.ts';
import { cached } from './memo.ts';
import type { Settings } from './settings.ts';
import { canonical } from './text/hash.ts';
import type { Tool } from './tool.ts';

/** The tools that a case's profile and its own list allow. */
export type AllowedTools = (one: Case) => readonly Tool[];

/** Routers remember what they work out for a list, so equal lists are one object. */
export function allowedTools(tools: readonly Tool[], { profiles }: Settings): AllowedTools {
  const globsByProfile = new Map(Object.entries(profiles));
  const lists = new Map<string, readonly Tool[]>();
  return ({ profile, tools: only }) => {
    if (profile === undefined && !only) return tools;
    return cached(lists, canonical([profile, only]), () => {
      const globs = profile === undefined ? undefined : globsByProfile.get(profile);
      const named = tools.filter((tool) => only?.includes(tool.name) ?? true);
      return globs ? toolsMatching(named, globs) : named;
    });
  };
}
