import type { Case } from '../cases/types.ts';
import type { Settings } from '../config/types.ts';
import type { ToolsetDiff } from '../diff/types.ts';
import type { Overlap } from '../overlap/types.ts';
import type { RoutingRun } from '../routing/types.ts';
import type { TokenReport } from '../tokens/types.ts';
import type { Tool, Toolset } from '../toolset/types.ts';
import type { ContractEvidence } from './contract.ts';

/** A toolset at one revision, with all that was read for it. */
export interface Side extends Toolset {
  cases: Case[];
  /** On the base, these differ from the head's only where the pull request's config changes them. */
  settings: Settings;
  contract: ContractEvidence;
  /** On the base: tools that the head has here and the base had in another toolset, whose faults are not new. */
  elsewhere?: Tool[];
}

/** All that the rules know of one toolset: plain data. `lint` gives an empty base. */
export interface Evidence extends ToolsetDiff {
  base: Side;
  head: Side;
  routing: RoutingRun[];
  overlaps: Overlap[];
  tokens: TokenReport[];
}
