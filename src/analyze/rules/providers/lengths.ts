import type { ToolsetSide } from '../../../model/evidence.ts';
import { excerpt, grouped, oneLine } from '../../../model/text/phrases.ts';
import { capitalized } from '../../../model/text/sentences.ts';
import type { Passage } from '../prose/passages.ts';
import { statementsIn } from '../safeguards/statements.ts';
import type { Target } from './targets.ts';
import type { Violation } from './violation.ts';

const EXCERPT = { whole: 240, start: 100, end: 130 };
/** Fewer characters than this are a closing note or example. */
const SMALL_LOSS = 500;

/** What is lost past `cut`: all of it, or else its first safeguard, or else both its ends. */
function lossAt(text: string, cut: number): { shown: string; isSmall: boolean } {
  // Half of a word or of a code span would garble the message.
  const start = cut - (/\S{1,30}$/.exec(text.slice(0, cut))?.[0].length ?? 0);
  const tail = text.slice(/\s/.test(text.charAt(cut)) ? cut : start).replaceAll('`', '');
  const lost = oneLine(tail);
  const safeguard = statementsIn(tail).find(({ safeguards }) => safeguards.length > 0);
  if (lost.length <= EXCERPT.whole) return { shown: `"${lost}"`, isSmall: !safeguard };
  if (safeguard)
    return { shown: `the rest, which has "${excerpt(safeguard.sentence, EXCERPT.whole)}"`, isSmall: false };
  const end = lost.slice(-EXCERPT.end).replace(/^\S{0,20} /, '');
  return { shown: `"${excerpt(lost, EXCERPT.start)} ${end}"`, isSmall: lost.length < SMALL_LOSS };
}

/** For a tool's own description, or the server's instructions. */
export function lengthViolations(passage: Passage, target: Target, { settings }: ToolsetSide): Violation[] {
  const { text, label, tool } = passage;
  const amount = text.trimEnd().length;
  const problem = `${capitalized(label)} ${tool ? 'has' : 'have'} ${grouped(amount)} characters.`;
  const cut = target.cutsAt && (settings.maxDescription ?? target.cutsAt);
  if (cut && amount > cut) {
    const { shown, isSmall } = lossAt(text, cut);
    return [
      {
        ...passage.at(cut),
        key: 'cut',
        quiet: isSmall,
        amount,
        problem,
        outcome: `cuts ${tool ? 'it' : 'them'} at ${grouped(cut)}, so the model never reads ${shown}`,
        remedy:
          'Shorten it, and put what matters first. If your clients cut at another length, set `max-description:`.',
      },
    ];
  }
  if (tool && target.onceRefusedPast && text.length > target.onceRefusedPast && !settings.maxDescription) {
    const limit = grouped(target.onceRefusedPast);
    const outcome = `refused descriptions over ${limit} until 2025, mostly on Azure, and an older deployment may still`;
    const remedy = `If you use one, shorten it to ${limit}.`;
    return [{ ...passage.at(0), key: 'long', amount, problem, outcome, doubtful: true, minor: true, remedy }];
  }
  if (tool && target.needsDescription && text === '') {
    return [
      {
        ...passage.at(0),
        key: 'empty',
        problem: `${capitalized(label)} is empty.`,
        // `description-thin` already warns of it.
        minor: true,
        remedy: 'Describe the tool.',
      },
    ];
  }
  return [];
}
