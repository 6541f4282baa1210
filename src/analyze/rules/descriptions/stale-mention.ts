import { groupBy } from '../../../model/collections.ts';
import type { Leftover } from '../../../model/evidence.ts';
import { counted, listed } from '../../../model/text/phrases.ts';
import type { Rule, RuleReport } from '../types.ts';

/** "`README.md` still names". */
function stillName(leftovers: readonly Leftover[]): string {
  const files = [...groupBy(leftovers, ({ file }) => file).keys()];
  const where =
    files.length > 3
      ? `${counted(files.length, 'file')}, such as ${listed(files.slice(0, 3))},`
      : listed(files);
  return `${where} still ${files.length === 1 ? 'names' : 'name'}`;
}

function toolsReport(leftovers: readonly Leftover[], renamed: ReadonlyMap<string, string>): RuleReport[] {
  const [first] = leftovers;
  if (!first) return [];
  const tools = [...groupBy(leftovers, ({ tool }) => tool).keys()];
  const successor = tools.length === 1 && renamed.get(first.tool);
  return [
    {
      tool: first.tool,
      related: tools.slice(1),
      place: first,
      message: `${stillName(leftovers)} ${listed(tools, 'and', 4)}, which this change takes away.`,
      remedy: successor
        ? `Write \`${successor}\` there.`
        : 'Name the tool to use now, or delete the mention.',
    },
  ];
}

function partsReport(leftovers: readonly Leftover[]): RuleReport[] {
  const [first] = leftovers;
  if (!first) return [];
  const tools = [...groupBy(leftovers, ({ tool }) => tool).keys()];
  const parts = [...new Set(leftovers.flatMap(({ part }) => part ?? []))];
  return [
    {
      tool: first.tool,
      related: tools.slice(1),
      key: 'parts',
      place: first,
      message: `${stillName(leftovers)} ${listed(parts, 'and', 4)}, which ${listed(tools, 'and', 3)} no longer ${tools.length === 1 ? 'takes' : 'take'}.`,
      remedy: 'Write what it takes now.',
    },
  ];
}

export const staleMention: Rule = {
  id: 'stale-mention',
  severity: 'warning',
  advisory: true,
  doc: {
    summary:
      "Docs, or a prompt in the source, still name a tool that the pull request removes or renames. Or a tool's docs still name a parameter or enum value that it loses. Changelogs, tests, comments and the lines that the pull request wrote are left out. It blocks only if `rules:` makes it an error.",
    why: 'People and models are sent to a tool that is not there, or told to send what it refuses.',
    fix: 'Write the new name, or delete the mention.',
  },
  compare: ({ leftovers = [], renamed }) => [
    ...toolsReport(
      leftovers.filter(({ part }) => part === undefined),
      renamed,
    ),
    ...partsReport(leftovers.filter(({ part }) => part !== undefined)),
  ],
};
