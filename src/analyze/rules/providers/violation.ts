import type { RuleReport } from '../types.ts';

/** A limit of one target that a definition exceeds. Targets that share a limit give one finding. */
export interface Violation extends Pick<RuleReport, 'tool' | 'path' | 'place' | 'remedy'> {
  key: string;
  /** A sentence that starts with the tool or text at fault. */
  problem: string;
  /** What the target then does, after its name. Absent: it refuses the whole request. */
  outcome?: string;
  /** It is not certain to fail, so it is never an error. */
  doubtful?: boolean;
  /** The target has since dropped the limit, so it is only a note unless the config names the target. */
  lifted?: boolean;
}
