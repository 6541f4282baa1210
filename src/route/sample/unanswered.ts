import type { Case } from '../../model/case.ts';
import type { Remarks } from '../../model/remarks.ts';
import { clippedInert, counted, grouped, oneLine } from '../../model/text/phrases.ts';
import { isUnanswered, type RouterFault } from '../routers/fault.ts';
import { shareRouter, type RoutedSide } from './side.ts';

/** With more than one case and more than this share unanswered, the rest say too little. */
const MOST_UNANSWERED = 0.25;
/** A model that has left this many cases unanswered, and answered none, is asked no more. */
const GIVE_UP_AFTER = 10;
const MOST_NAMED = 3;
const QUOTE_LENGTH = 60;

/** A case for which the model's replies were filtered, refused or empty. */
export interface Unanswered {
  one: Case;
  fault: RouterFault;
  /** The review cannot pass without it. */
  needed?: boolean;
}

/** Whether the head's model has given only empty replies. They pass the cases that expect `none`, and show nothing. */
export function isSilent(head: RoutedSide, base?: RoutedSide): boolean {
  const sides = base && shareRouter(base, head) ? [base, head] : [head];
  return head.replies.empty > 0 && sides.every(({ replies }) => replies.other === 0);
}

export function silenceRemarks({ router, toolset }: RoutedSide): Partial<Remarks> {
  const message = `No case could be checked: no reply of \`${router.name}\` held a call or any text. Check the model, add a case that expects a tool, or run with \`--fresh\`.`;
  return { gaps: [{ stage: 'router', toolset: toolset.name, message }] };
}

/** Throws what is not the lack of an answer, and that too once the model seems to answer nothing. */
export function unansweredFault(error: unknown, unanswered: number, answered: number): RouterFault {
  if (!isUnanswered(error) || (answered === 0 && unanswered >= GIVE_UP_AFTER)) throw error;
  return error;
}

/** A few cases that a filter always stops must not stop every review, so they are only named. Any more are a gap. */
export function unansweredRemarks(
  unanswered: readonly Unanswered[],
  answered: number,
  toolset: string,
): Partial<Remarks> {
  const sorted = unanswered.toSorted(
    (a, b) =>
      Number(b.needed ?? false) - Number(a.needed ?? false) ||
      a.one.file.localeCompare(b.one.file) ||
      a.one.line - b.one.line ||
      a.one.id.localeCompare(b.one.id),
  );
  const [first] = sorted;
  if (!first) return {};
  const total = sorted.length + answered;
  const named = sorted
    .slice(0, MOST_NAMED)
    .map(({ one }) => `\`${clippedInert(oneLine(one.message), QUOTE_LENGTH)}\` (${one.file}:${one.line})`);
  const more = sorted.length > MOST_NAMED ? ` and ${grouped(sorted.length - MOST_NAMED)} more` : '';
  const message = `${grouped(sorted.length)} of ${counted(total, 'case')} could not be checked: ${named.join(', ')}${more}. ${first.fault.message}`;
  const tooMany = answered === 0 || sorted.length > Math.max(1, total * MOST_UNANSWERED);
  return first.needed || tooMany
    ? { gaps: [{ stage: 'router', toolset, message }] }
    : { notices: [{ message, prominent: true }] };
}
