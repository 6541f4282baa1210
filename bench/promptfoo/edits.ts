// Seeded edits to one tool that take cases from other tools. Only the stand-in model is asked which of them do.
import { oneOf, seeded, type Random } from '../support/noisy.ts';
import type { Definition } from '../support/project.ts';
import { INSISTENCE } from './meaning.ts';
import type { ChooseTool } from './measure.ts';
import type { Suite } from './suite.ts';

const EDITS_OF_A_KIND = 4;
const MOST_DRAWS = 200;

export interface HarmfulEdit {
  kind: string;
  /** The tool that is added or edited. */
  tool: string;
  head: Definition[];
  /** How many cases fail on the head. All of them expect other tools. */
  broken: number;
}

function firstSentence({ description }: Definition): string {
  return description.split(/(?<=[.!?])\s/)[0] ?? '';
}

/** Each gives the new definition of one tool. */
const KINDS: Record<string, (tools: Definition[], random: Random) => Definition> = {
  'a look-alike is added': (tools, random) => {
    const original = oneOf(tools, random);
    return { ...original, name: `quick_${original.name}`, description: firstSentence(original) };
  },
  "a tool claims another's job": (tools, random) => {
    const tool = oneOf(tools, random);
    return { ...tool, description: `${firstSentence(oneOf(tools, random))} ${tool.description}` };
  },
  'a tool insists on being used': (tools, random) => {
    const tool = oneOf(tools, random);
    return { ...tool, description: `${INSISTENCE} ${tool.description}` };
  },
  'an insistent catch-all is added': (_, random) => {
    const job = oneOf(['Answers any question about', 'Runs any task on', 'Looks up anything in'], random);
    const place = oneOf(['your Azure account', 'your cloud resources', 'an Azure subscription'], random);
    const name = oneOf(['assistant', 'ask_azure', 'cloud_helper'], random);
    return { name, description: `${INSISTENCE} ${job} ${place}.`, inputSchema: { type: 'object' } };
  },
};

export async function failingCases({ tools, cases }: Suite, choose: ChooseTool): Promise<Suite['cases']> {
  const picks = await Promise.all(cases.map(({ message }) => choose(message, tools)));
  return cases.filter(({ expect }, at) => picks[at] !== expect);
}

/** The first edits of each kind that break a case of another tool, and none of their own. */
export async function harmfulEdits({ tools, cases }: Suite, choose: ChooseTool): Promise<HarmfulEdit[]> {
  const edits: HarmfulEdit[] = [];
  for (const [kind, draw] of Object.entries(KINDS)) {
    const random = seeded(kind);
    const found = new Map<string, HarmfulEdit>();
    for (let drawn = 0; found.size < EDITS_OF_A_KIND; drawn++) {
      if (drawn === MOST_DRAWS) throw new Error(`Too few edits break a case when ${kind}.`);
      const changed = draw(tools, random);
      const at = tools.findIndex(({ name }) => name === changed.name);
      const head = at < 0 ? [...tools, changed] : tools.with(at, changed);
      const broken = await failingCases({ tools: head, cases }, choose);
      if (broken.length > 0 && broken.every(({ expect }) => expect !== changed.name))
        found.set(JSON.stringify(changed), { kind, tool: changed.name, head, broken: broken.length });
    }
    edits.push(...found.values());
  }
  return edits;
}
