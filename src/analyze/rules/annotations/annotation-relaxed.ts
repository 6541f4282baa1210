import { plainForm, verbOf } from '../../../model/text/verbs.ts';
import type { Tool } from '../../../model/tool.ts';
import { destroys } from '../../destroys.ts';
import { baseToolsByHeadName } from '../base-tools.ts';
import type { RuleReport, Rule } from '../types.ts';

/** By hint and new value: what the change says, and what follows from it. */
const EFFECTS = new Map([
  ['readOnlyHint true', 'now claims to be read-only. Clients may run it without asking the user'],
  ['destructiveHint false', 'no longer counts as destructive. Clients may stop asking before they run it'],
  [
    'readOnlyHint false',
    'is no longer read-only. Users who approved it as a read now allow writes, and read-only modes hide it',
  ],
  [
    'destructiveHint true',
    'now counts as destructive, which is the default when the hint is absent. Clients may start to ask before each call',
  ],
  ['idempotentHint false', 'is no longer idempotent. A client that retries it may do the work twice'],
  ['openWorldHint true', 'now reaches outside its own system. Its results may carry untrusted content'],
]);

/** A tool's first hints relax nothing, unless they go against the verb in its name. */
function isFirstAnnotation(old: Tool, tool: Tool, hint: string): boolean {
  if (Object.keys(old.annotations ?? {}).some((key) => key.endsWith('Hint'))) return false;
  const action = verbOf(tool.name)?.action;
  return hint === 'readOnlyHint' ? action === undefined || action === 'read' : action !== 'delete';
}

/** For a name with no verb, such as `channel_history`: the tool as if its description's first word were its name. */
function namedByOpening(tool: Tool): Tool | undefined {
  const opening = /[a-z]+(?: rid)?/i.exec(tool.description)?.[0] ?? '';
  const isClear = !verbOf(tool.name) && !opening.includes(' ');
  return isClear ? { ...tool, name: plainForm(opening) } : undefined;
}

/** Whether the new hint is written out and is what the name suggests, so that the change is a correction. */
function isCorrection(tool: Tool, hint: string, value: boolean): boolean {
  if (tool.annotations?.[hint] !== value) return false;
  const action = verbOf(tool.name)?.action;
  const writes = action !== undefined && action !== 'read';
  if (hint === 'readOnlyHint')
    return value ? action === 'read' && !destroys({ ...tool, annotations: {} }) : writes;
  if (hint === 'destructiveHint') return value ? writes : action === 'create' || action === 'read';
  // The other two only make a client more careful, and no name speaks against them.
  return true;
}

export const annotationRelaxed: Rule = {
  id: 'annotation-relaxed',
  severity: 'warning',
  doc: {
    summary:
      "A tool's effective annotations lower a client's guard (now read-only, no longer destructive) or take back a promise (no longer read-only, idempotent or closed-world, now destructive). It is a note where the new hint is written out and fits the verb in the name, as when a `get_*` becomes read-only.",
    why: 'Clients decide from these hints what to run without asking, and users have approved the tool as it was.',
    fix: 'Check that the hint matches what the tool now does. If it is meant, accept the finding.',
    example: {
      bad: '"annotations": {}  // had "destructiveHint": false',
      good: '"annotations": { "destructiveHint": false }',
    },
  },
  compare: (evidence) => {
    const earlier = baseToolsByHeadName(evidence);
    const tools = new Map(evidence.head.tools.map((tool) => [tool.name, tool]));
    return evidence.changes.flatMap(({ tool: name, details }) =>
      details.flatMap(({ kind, path, head, variant }): RuleReport[] => {
        const [old, tool, hint] = [earlier.get(name), tools.get(name), String(path[1])];
        const effect =
          kind === 'annotation-changed' && typeof head === 'boolean' && EFFECTS.get(`${hint} ${head}`);
        if (!effect || !old || !tool || isFirstAnnotation(old, tool, hint)) return [];
        return [
          {
            tool: name,
            path,
            ...(isCorrection(tool, hint, head === true) && { severity: 'note' }),
            quiet: isCorrection(namedByOpening(tool) ?? tool, hint, head === true),
            key: `${head} ${variant ?? ''}`,
            message: `\`${name}\` ${effect}.`,
            remedy: `Set \`${hint}: ${!head}\`, unless the tool has changed.`,
          },
        ];
      }),
    );
  },
};
