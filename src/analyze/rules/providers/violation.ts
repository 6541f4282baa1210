import type { RuleReport } from '../types.ts';

export const CLIENT = "MCP's TypeScript client";
export const CLIENT_V1: string = `version 1 of ${CLIENT}`;

/** A limit of one target that a definition exceeds. Targets that share a limit give one finding. */
export interface Violation extends Pick<
  RuleReport,
  'tool' | 'path' | 'place' | 'amount' | 'remedy' | 'quiet'
> {
  key: string;
  /** A sentence that starts with the tool or text at fault. */
  problem: string;
  /** Who fails, when that is not the target as a whole. */
  by?: string;
  /** What the target then does, after its name. Absent: it refuses the whole request or list. */
  outcome?: string;
  refused?: 'tool list';
  /** The refusal is known only from users' reports. */
  reported?: boolean;
  /** It is not certain to fail, so it is never an error. */
  doubtful?: boolean;
  /** Few would act on it, so it is only a note unless the config names the target. */
  minor?: boolean;
  /** Nothing shows that the tool goes to this target, so it is left out unless the config names the target. */
  onlyIfNamed?: boolean;
}
