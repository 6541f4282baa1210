import { similarityIn } from '../../../analyze/overlap/similarity.ts';
import type { ToolsetSide } from '../../../model/evidence.ts';
import { attempt } from '../../../model/remarks.ts';
import { counted, listed } from '../../../model/text/phrases.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Survey } from '../../../read/sides/survey.ts';
import { lexicalRouter } from '../../../route/routers/offline/lexical.ts';
import { nonePrompt, toolPrompt, type Subject } from './prompts.ts';
import { screenFor, type Screen } from './screen.ts';

const TOOLS_A_CALL = 6;
const NEIGHBOURS = 2;

export type Ask = (prompt: string) => Promise<string>;

interface Question {
  prompt: string;
  wanted: string[];
}

async function subjectsOf(uncovered: readonly Tool[], { tools }: ToolsetSide): Promise<Subject[]> {
  const nearest = similarityIn(tools, await lexicalRouter.prepare(tools)).nearestAmong(tools);
  return uncovered.map((tool) => ({ tool, neighbours: nearest(tool, NEIGHBOURS) }));
}

function questionsAbout(subjects: readonly Subject[], side: ToolsetSide, again: boolean): Question[] {
  return Array.from({ length: Math.ceil(subjects.length / TOOLS_A_CALL) }, (_, index) => {
    const batch = subjects.slice(index * TOOLS_A_CALL, (index + 1) * TOOLS_A_CALL);
    return { prompt: toolPrompt(side, batch, again), wanted: batch.map(({ tool }) => tool.name) };
  });
}

/** Asks for cases, and once more for the tools that got none. What a fault leaves undone is a gap. */
export async function draftWith(
  ask: Ask,
  side: ToolsetSide,
  uncovered: readonly Tool[],
  found: Survey,
): Promise<Screen> {
  const { log, host } = found;
  const screen = screenFor(side);
  /** False after a fault. The replies are screened in order, so that a rerun gives the same file. */
  const put = async (questions: readonly Question[]): Promise<boolean> => {
    const replies = await Promise.all(
      questions.map(({ prompt }) => attempt(log, 'router', side.name, () => ask(prompt))),
    );
    questions.forEach(({ wanted }, index) => screen.take(replies[index] ?? '', wanted));
    return !replies.includes(undefined);
  };

  host.progress(`Drafting cases for ${counted(uncovered.length, 'tool')} of ${side.name}`);
  const subjects = await subjectsOf(uncovered, side);
  const lacking = (): Subject[] => subjects.filter(({ tool }) => !screen.lines.has(tool.name));
  const none = side.cases.length === 0 ? [{ prompt: nonePrompt(side), wanted: ['none'] }] : [];
  const answered =
    (await put([...questionsAbout(subjects, side, false), ...none])) &&
    (await put(questionsAbout(lacking(), side, true)));

  const names = lacking().map(({ tool }) => tool.name);
  if (!answered || names.length === 0) return screen;
  const message = `The model wrote no usable case for ${listed(names, 'or')}. Fill in the skeleton, or try another model.`;
  if (names.length < subjects.length) log.notices.push({ prominent: true, message });
  else log.gaps.push({ stage: 'router', toolset: side.name, message });
  return screen;
}
