import { InputError } from './errors.ts';

/** Something that had to be checked and was not. Any gap makes the verdict `incomplete`. */
export interface Gap {
  stage: 'config' | 'source' | 'cases' | 'router' | 'budget' | 'validator' | 'github';
  toolset: string | null;
  message: string;
  file?: string;
  line?: number;
}

/** Something that a reviewer should know, and that does not change the verdict. */
export interface Notice {
  message: string;
  /** Shown in the comment's first lines. */
  prominent?: boolean;
  /** It says that the base was too broken to compare with. */
  uncompared?: boolean;
}

/** Where each step of one review says what it could not do. */
export interface Remarks {
  gaps: Gap[];
  notices: Notice[];
}

/** Bad input becomes a gap. Any other error is a fault of ours, and is thrown on. */
export function gapOf(error: unknown, stage: Gap['stage'], toolset: string | null = null): Gap {
  if (!(error instanceof InputError)) throw error;
  return { stage, toolset, message: error.message, ...error.place };
}

/** The step's result, or undefined when bad input stopped it. */
export async function attempt<Result>(
  log: Remarks,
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
export function withoutRepeats({ gaps, notices }: Remarks): Remarks {
  const distinct = <Entry extends { message: string }>(entries: Entry[]): Entry[] =>
    entries.filter((entry, index) => entries.findIndex(({ message }) => message === entry.message) === index);
  return { gaps: distinct(gaps), notices: distinct(notices) };
}
