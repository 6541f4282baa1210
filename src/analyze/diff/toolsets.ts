import type { Change, Detail, PromptChange, ToolsetDiff } from '../../model/change.ts';
import { groupBy } from '../../model/collections.ts';
import type { Tool, Toolset } from '../../model/tool.ts';
import { definitionDetails } from './definitions.ts';
import { generatorChanged } from './generator.ts';
import { detectRenames } from './renames.ts';
import { sameWords } from './summaries.ts';

type ByName = Map<string, Tool[]>;

function byName(tools: readonly Tool[]): ByName {
  return groupBy(tools, ({ name }) => name);
}

/** The tools whose names the other side lacks. */
function onlyIn(side: ByName, other: ByName): Tool[] {
  return [...side].flatMap(([name, tools]) => (other.has(name) ? [] : tools.slice(0, 1)));
}

/** The head's name for each base tool that is gone: what `renames:` says, and then what is detected. */
function successors(base: ByName, head: ByName, renames: Record<string, string | null>): Map<string, string> {
  const removed = onlyIn(base, head);
  const declared = new Map(Object.entries(renames));
  const told = removed.flatMap(({ name }): [string, string][] => {
    const successor = declared.get(name);
    return successor && head.has(successor) ? [[name, successor]] : [];
  });
  const [settled, taken] = [new Map(told), new Set(told.map(([, successor]) => successor))];
  const detected = detectRenames(
    removed.filter(({ name }) => !settled.has(name) && declared.get(name) !== null),
    onlyIn(head, base).filter(({ name }) => !taken.has(name)),
    [...base.values()].flat(),
  );
  return new Map([...told, ...detected]);
}

function edit(tool: string, details: Detail[]): Change {
  const touches = (...fields: string[]): boolean =>
    details.some(({ path }) => fields.includes(String(path[0])));
  return {
    tool,
    kind: 'edited',
    description: touches('description'),
    schema: touches('inputSchema', 'outputSchema'),
    breaking: details.some(({ breaking }) => breaking),
    details,
  };
}

function rename(from: string, to: string, details: Detail[]): Change {
  const summary = `renamed from \`${from}\``;
  const name: Detail = {
    kind: 'name-changed',
    path: ['name'],
    base: from,
    head: to,
    breaking: true,
    summary,
  };
  return { ...edit(to, [name, ...details]), kind: 'renamed', from };
}

function promptChanges(base: Toolset, head: Toolset): PromptChange[] {
  return (
    (['instructions', 'system'] as const)
      // One that can no longer be worked out was not emptied. It is named as unread.
      .filter((kind) => head[kind]?.text !== '' || head[kind].known === undefined)
      .map((kind) => ({ kind, base: base[kind]?.text ?? '', head: head[kind]?.text ?? '' }))
      .filter((change) => !sameWords(change.base, change.head))
  );
}

/** What a pull request does to one toolset. Changes come in the head's order, and then the removals. */
export function diffToolsets(
  base: Toolset,
  head: Toolset,
  renames: Record<string, string | null>,
): ToolsetDiff {
  const [before, after] = [byName(base.tools), byName(head.tools)];
  const renamed = successors(before, after, renames);
  const regenerated = generatorChanged(base.tools, head.tools);
  const detailsOf = (from: string, to: string): Detail[] => {
    const [old = [], current = []] = [before.get(from), after.get(to)];
    const untouched = old.length === current.length && old.every((tool, index) => tool === current[index]);
    return untouched ? [] : definitionDetails(old, current, regenerated);
  };

  const present = [...after.keys()].flatMap((name): Change[] => {
    if (before.has(name)) {
      const details = detailsOf(name, name);
      return details.length > 0 ? [edit(name, details)] : [];
    }
    // A tool that takes over from several is new, and they are removed into it.
    const [from, ...others] = [...renamed].filter(([, to]) => to === name).map(([old]) => old);
    if (from === undefined || others.length > 0) return [{ ...edit(name, []), kind: 'added' }];
    return [rename(from, name, detailsOf(from, name))];
  });
  const renamedAway = new Set(present.map(({ from }) => from));
  const gone = onlyIn(before, after)
    .filter(({ name }) => !renamedAway.has(name))
    .map(({ name }): Change => {
      const into = renamed.get(name);
      return { ...edit(name, []), kind: 'removed', breaking: true, ...(into !== undefined && { into }) };
    });
  return { changes: [...present, ...gone], prompts: promptChanges(base, head), renamed };
}
