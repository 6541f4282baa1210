import type { ToolsetSide } from '../../../model/evidence.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import { listed } from '../../../model/text/phrases.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import { jaccard, nameWords, terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { distinct, isWhollyResolved } from '../each-tool.ts';
import type { Rule, RuleReport } from '../types.ts';
import { placeOf } from './offered-sets.ts';

const FEWEST = 3;
const LEAST_LIKENESS = 0.4;

/** Tools whose names differ in one word, and that take the same parameters. Reads stay apart from writes. */
function familiesOf(tools: readonly Tool[]): Map<string, Tool[]> {
  const families = new Map<string, Tool[]>();
  for (const tool of tools.filter((own) => !own.handoff && isWhollyResolved(own, ['inputSchema']))) {
    const words = nameWords(tool.name);
    const keys = parametersOf(tool.inputSchema)
      .map(({ name }) => name)
      .toSorted()
      .join();
    const action = verbOf(tool.name)?.action;
    for (const index of words.length > 1 ? words.keys() : []) {
      const family = `${words.with(index, '*').join('_')} ${action === 'read' || action === 'delete' ? action : ''} ${keys}`;
      families.set(family, [...(families.get(family) ?? []), tool]);
    }
  }
  return families;
}

function check(side: ToolsetSide): RuleReport[] {
  return [...familiesOf(side.tools)].flatMap(([family, members]) => {
    if (members.length < FEWEST) return [];
    const wordings = members.slice(0, 50).map(({ description }) => new Set(terms(description)));
    const tools = members.filter((_, index) =>
      wordings.some(
        (other, at) => at !== index && jaccard(wordings[index] ?? new Set(), other) >= LEAST_LIKENESS,
      ),
    );
    if (tools.length < FEWEST) return [];
    return [
      {
        key: family.split(' ')[0],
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
  check: (side) => distinct(check(side)),
};
