import { groupBy } from '../../../model/collections.ts';
import type { ToolsetSide } from '../../../model/evidence.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import { listed } from '../../../model/text/phrases.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import { jaccard, nameWords, terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { distinctReports, isWhollyResolved } from '../each-tool.ts';
import type { Rule, RuleReport } from '../types.ts';
import { placeOf } from './offered-sets.ts';

const FEWEST_TOOLS = 3;
/** The `jaccard` from which two descriptions count as alike. */
const LEAST_SIMILARITY = 0.4;
const MOST_COMPARED = 50;

/** A tool under its name with one word blanked, such as `*_job`. */
interface Candidate {
  tool: Tool;
  namePattern: string;
  /** Equal for tools that could be merged. Reads and deletions stay apart from the rest. */
  family: string;
}

function candidatesOf(tool: Tool): Candidate[] {
  const words = nameWords(tool.name);
  if (tool.handoff || words.length < 2 || !isWhollyResolved(tool, ['inputSchema'])) return [];
  const parameters = parametersOf(tool.inputSchema)
    .map(({ name }) => name)
    .toSorted()
    .join();
  const action = verbOf(tool.name)?.action;
  const kind = action === 'read' || action === 'delete' ? action : '';
  return words.map((_, index) => {
    const namePattern = words.with(index, '*').join('_');
    return { tool, namePattern, family: `${namePattern} ${kind} ${parameters}` };
  });
}

function check(side: ToolsetSide): RuleReport[] {
  const families = groupBy(side.tools.flatMap(candidatesOf), ({ family }) => family);
  return [...families.values()].flatMap((candidates) => {
    const members = candidates.map(({ tool }) => tool);
    if (members.length < FEWEST_TOOLS) return [];
    const wordings = members.slice(0, MOST_COMPARED).map(({ description }) => new Set(terms(description)));
    const tools = members.filter((_, index) =>
      wordings.some(
        (other, at) => at !== index && jaccard(wordings[index] ?? new Set(), other) >= LEAST_SIMILARITY,
      ),
    );
    if (tools.length < FEWEST_TOOLS) return [];
    return [
      {
        key: candidates[0]?.namePattern,
        place: placeOf({ tools }),
        message: `${listed(tools.map(({ name }) => name))} take the same parameters and are described alike. Each adds to every request, and to the choices that the model can get wrong.`,
        remedy: 'Consider one tool with an `action` enum.',
      },
    ];
  });
}

export const consolidate: Rule = {
  id: 'consolidate',
  severity: 'note',
  doc: {
    summary:
      'Three or more tools differ in one word of their names, take the same parameters and are described alike.',
    why: 'The same schema is paid for several times in every request, and the model has more look-alikes to choose among.',
    fix: 'Merge them into one tool with an `action` enum. Keep reads, writes and deletions apart, since clients approve by tool.',
    example: {
      bad: 'start_job(id), stop_job(id), pause_job(id)',
      good: 'control_job(id, action: "start" | "stop" | "pause")',
    },
  },
  check: (side) => distinctReports(check(side)),
};
