import { InputError } from '../errors.ts';
import type { Gap, Log } from './types.ts';

/** Bad input becomes a gap. Any other error is a fault of ours, and is thrown on. */
export function gapOf(error: unknown, stage: Gap['stage'], toolset: string | null = null): Gap {
  if (!(error instanceof InputError)) throw error;
  return { stage, toolset, message: error.message, ...error.place };
}

/** The step's result, or undefined when bad input stopped it. */
export async function attempt<Result>(
  log: Log,
  stage: Gap['stage'],
  toolset: string | undefined,
  step: () => Promise<Result> | Result,
): Promise<Result | undefined> {
  try {
    return await step();
  } catch (error) {
    log.gaps.push(gapOf(error, stage, toolset));
    return undefined;
  }
}

/** Each message once, though both sides or several toolsets may have met it. */
export function withoutRepeats({ gaps, notices }: Log): Log {
  const distinct = <Entry extends { message: string }>(entries: Entry[]): Entry[] =>
    entries.filter((entry, index) => entries.findIndex(({ message }) => message === entry.message) === index);
  return { gaps: distinct(gaps), notices: distinct(notices) };
}
