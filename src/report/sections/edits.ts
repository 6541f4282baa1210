// One entry for each edit that a model sees, in brief or in full.
import { groupChanges } from '../../analyze/diff/group.ts';
import { isSureBreak, surelyBreaks } from '../../analyze/diff/reach.ts';
import type { Change, Detail, Outline, PromptChange, SharedEdit } from '../../model/change.ts';
import { groupBy } from '../../model/collections.ts';
import { ENTRY_NOUNS } from '../../model/entry.ts';
import { clipped } from '../../model/text/phrases.ts';
import { faint, joined, series, type Inline } from '../blocks.ts';
import { countedIn, toolName } from './context.ts';
import { BREAKS, detailLine, diffOf, IN_BRIEF, lineKey, shortened, type EditContext } from './details.ts';
import { rivalSentence } from './rivals.ts';

const PROMPTS = { instructions: 'Server instructions', system: 'System prompt' };
/** The hints that say what a call can do to the user's data. */
const MAIN_HINTS = new Set(['read-only', 'writes', 'destructive']);

export interface EditEntry {
  item: Inline;
  below: Inline[];
  kind: 'added' | 'removed' | 'edited';
  /** Empty for a prompt. */
  tools: string[];
  /** It surely does. */
  breaking: boolean;
}

function firstOf(lines: Inline[], inBrief: number, { brief, limits }: EditContext): Inline[] {
  const most = Math.min(limits.rows, brief && lines.length > inBrief + 1 ? inBrief : Infinity);
  return lines.length > most ? [...lines.slice(0, most), faint(`and ${lines.length - most} more`)] : lines;
}

function sharedEntry(edits: readonly SharedEdit[], context: EditContext): EditEntry {
  const [{ detail }] = edits as [SharedEdit];
  const tools = [...new Set(edits.flatMap((edit) => edit.tools))];
  const names = tools.map((tool) => toolName(tool, context));
  const areFew = tools.length <= IN_BRIEF.tools;
  const where = ['in ', areFew ? series(names) : countedIn(tools, context.toolset)];
  return {
    item: [
      '✏️ ',
      detailLine(
        edits.map((edit) => edit.detail),
        context,
        where,
      ),
    ],
    below: areFew || context.brief ? [] : [['in ', series(names, context.limits.rows)]],
    kind: 'edited',
    tools,
    breaking: surelyBreaks(detail),
  };
}

function signature(tool: string, { kind, parameters, partial }: Outline, context: EditContext): Inline {
  if (kind) return [`${ENTRY_NOUNS[kind]} `, toolName(tool, context)];
  const most = Math.min(context.limits.rows, context.brief ? IN_BRIEF.parameters : Infinity);
  const names = parameters
    .toSorted((a, b) => Number(b.required) - Number(a.required))
    .map(({ name, required }) => `${clipped(name, 60)}${required ? '' : '?'}`);
  const listed = [...names.slice(0, most), ...(names.length > most || partial ? ['…'] : [])];
  const place = context.toolset.tools.find(({ name }) => name === tool);
  return { code: `${clipped(tool, 200)}(${listed.join(', ')})`, file: place?.file, line: place?.line };
}

function addedEntry(tool: string, outline: Outline, context: EditContext): EditEntry {
  const described = outline.parameters.map(({ name, type, description }) =>
    joined([[{ code: clipped(name, 100) }, ' ', faint(`(${type})`)], shortened(description, context)], ': '),
  );
  const hints = outline.hints.filter((hint) => !context.brief || MAIN_HINTS.has(hint));
  const title = joined([signature(tool, outline, context), ...hints], ', ');
  const rivals = rivalSentence(tool, context);
  return {
    item: ['➕ ', joined([title, shortened(outline.description, context)], ': ')],
    below: [...(rivals ? [rivals] : []), ...(context.brief ? [] : firstOf(described, Infinity, context))],
    kind: 'added',
    tools: [tool],
    breaking: false,
  };
}

function removedEntry(changes: readonly Change[], context: EditContext): EditEntry {
  const [{ into } = {}] = changes;
  const names = changes.map(({ tool }) => toolName(tool, context));
  const breaking = changes.some((change) => change.breaking);
  const most = Math.min(context.limits.rows, context.brief ? IN_BRIEF.removed : Infinity);
  const fate: Inline = into ? [' merged into ', toolName(into, context)] : ' removed';
  return {
    item: ['➖ ', joined([[series(names, most), fate], breaking && BREAKS], ': ')],
    below: [],
    kind: 'removed',
    tools: changes.map(({ tool }) => tool),
    breaking,
  };
}

/** Sure breaks first, and last what could not be worked out. */
function weightOf(detail: Detail): number {
  return detail.kind === 'unresolved-changed' ? -1 : Number(detail.breaking) + Number(surelyBreaks(detail));
}

function editedEntry(change: Change, context: EditContext): EditEntry {
  const { tool, from, details } = change;
  const breaking = isSureBreak(change);
  const name = toolName(tool, context);
  const title = from
    ? joined([[{ code: clipped(from, 200) }, ' is now ', name], breaking && BREAKS], ': ')
    : name;
  const alike = groupBy(
    details
      .filter(({ kind, movedFrom }) => kind !== 'name-changed' && !(context.brief && movedFrom))
      .toSorted((a, b) => weightOf(b) - weightOf(a)),
    (detail) => lineKey(detail, context),
  );
  const lines = Array.from(alike.values(), (some) => detailLine(some, context));
  const rivals = rivalSentence(tool, context);
  // After a comma, the tool would read as the first in a list of parameters.
  const isOfSeveral = details.length > 1;
  const isOneLine = !from && lines.length === 1;
  return {
    item: ['✏️ ', isOneLine ? [title, isOfSeveral ? ': ' : ', ', lines] : title],
    below: [...(isOneLine ? [] : firstOf(lines, IN_BRIEF.details, context)), ...(rivals ? [rivals] : [])],
    kind: 'edited',
    tools: [tool],
    breaking,
  };
}

function promptEntry(prompt: PromptChange, context: EditContext): EditEntry {
  const item = [`✏️ ${PROMPTS[prompt.kind]}: `, diffOf(prompt, context)];
  return { item, below: [], kind: 'edited', tools: [], breaking: false };
}

/** One limit on many parameters is one line in brief, even if each is in other tools. */
function holdersOf({ tools, detail }: SharedEdit, { brief }: EditContext): string {
  const isLimit = detail.kind === 'constraint-changed' && !surelyBreaks(detail);
  return JSON.stringify(brief && isLimit ? [] : tools);
}

/** What breaks callers comes first, and then what is new. */
export function editEntries(context: EditContext): EditEntry[] {
  const { shared, rest } = groupChanges(context.toolset.changes);
  const removed = groupBy(
    rest.filter(({ kind }) => kind === 'removed'),
    ({ into, breaking }) => `${into} ${breaking}`,
  );
  return [
    ...Array.from(removed.values(), (changes) => removedEntry(changes, context)),
    ...rest.flatMap(({ kind, tool, outline }) =>
      kind === 'added' && outline ? addedEntry(tool, outline, context) : [],
    ),
    ...context.toolset.prompts.map((prompt) => promptEntry(prompt, context)),
    ...[...groupBy(shared, (edit) => holdersOf(edit, context)).values()]
      .flatMap((edits) => [...groupBy(edits, ({ detail }) => lineKey(detail, context)).values()])
      .map((edits) => sharedEntry(edits, context)),
    ...rest
      .filter(({ kind }) => kind === 'edited' || kind === 'renamed')
      .map((change) => editedEntry(change, context)),
  ].toSorted((a, b) => Number(b.breaking) - Number(a.breaking));
}
