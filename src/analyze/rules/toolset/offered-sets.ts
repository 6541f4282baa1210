import type { ToolsetSide } from '../../../model/evidence.ts';
import { toolsMatching } from '../../../model/globs.ts';
import type { Tool } from '../../../model/tool.ts';

/** The tools that one model has at once. */
export interface OfferedSet {
  key: string;
  /** To start a sentence with. */
  label: string;
  tools: Tool[];
}

/** Each profile, or the whole toolset when there are none. */
export function offeredSetsOf({ tools, settings }: ToolsetSide): OfferedSet[] {
  const profiles = Object.entries(settings.profiles).map(([name, globs]) => ({
    key: `profile ${name}`,
    label: `The profile \`${name}\``,
    tools: toolsMatching(tools, globs),
  }));
  return profiles.length > 0 ? profiles : [{ key: 'all', label: 'The toolset', tools }];
}

/** Where a finding about a whole set goes: at its last tool, which is usually the newest. */
export function placeOf({ tools }: Pick<OfferedSet, 'tools'>): { file: string; line: number } | undefined {
  const last = tools.at(-1);
  return last && { file: last.file, line: last.line };
}
