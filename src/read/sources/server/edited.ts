// Works out what a server would list after an edit to its source, so that trying a fix needs no new build.
import { sameWords } from '../../../analyze/diff/summaries.ts';
import type { Revision } from '../../../host/revision/types.ts';
import { isObject, type Json, type JsonObject } from '../../../model/json.ts';
import { canonical } from '../../../model/text/hash.ts';
import type { Toolset } from '../../../model/tool.ts';
import { readDeclared } from './declared.ts';

type Part = Json | undefined;

/** The listing does not have the text that the edit replaces, so nothing says what the edit would do to it. */
const CONFLICT = Symbol('conflict');

/** The `listed` value, with the change from `before` to `after` made in it. */
function merged(listed: Part, before: Part, after: Part): Part | typeof CONFLICT {
  if (canonical(before) === canonical(after)) return listed;
  if (typeof listed === 'string' && typeof before === 'string') {
    return sameWords(listed, before) ? after : CONFLICT;
  }
  if (!isObject(listed) || !isObject(before) || !isObject(after)) return CONFLICT;
  const keys = new Set([listed, before, after].flatMap((side) => Object.keys(side)));
  const entries = [...keys].map((key) => [key, merged(listed[key], before[key], after[key])] as const);
  if (entries.some(([, value]) => value === CONFLICT)) return CONFLICT;
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
}

/** The prose that a fix may edit, with each tool's under its name. */
function proseOf({ tools, instructions }: Pick<Toolset, 'tools' | 'instructions'>): JsonObject {
  const byName = tools
    .toReversed()
    .map(({ name, description, inputSchema }) => [name, { description, inputSchema }]);
  return { tools: Object.fromEntries(byName), instructions: instructions?.text ?? '' };
}

/** The listing of `revision` as it would be for `edited`. Undefined if the source cannot tell. */
export async function listingAfterEdit(
  listing: Toolset,
  revision: Revision,
  edited: Revision,
): Promise<Toolset | undefined> {
  const before = await readDeclared(revision, listing.tools);
  const after = await readDeclared(edited, listing.tools);
  const prose = merged(proseOf(listing), proseOf(before), proseOf(after));
  if (!isObject(prose)) return undefined;
  const { tools, instructions } = prose as { tools: Record<string, JsonObject>; instructions: string };
  return {
    ...listing,
    tools: listing.tools.map((tool) => ({ ...tool, ...tools[tool.name] })),
    instructions: listing.instructions && { ...listing.instructions, text: instructions },
  };
}
