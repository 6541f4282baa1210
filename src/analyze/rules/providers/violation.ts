import type { RuleReport } from '../types.ts';

/** One limit of one target that a definition is past. Targets that share a limit give one finding. */
export interface Breach extends Pick<RuleReport, 'tool' | 'path' | 'place' | 'remedy'> {
  key: string;
  /** A sentence that starts with the tool or text at fault. */
  problem: string;
  /** What the target then does, after its name. Absent: it refuses the whole request. */
  outcome?: string;
  /** It is not certain to fail, so it is never an error. */
  doubtful?: boolean;
}
