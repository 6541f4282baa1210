import type { Case } from './case.ts';
import type { ToolsetDiff } from './change.ts';
import type { CompanyTool } from './company.ts';
import type { Json, JsonObject } from './json.ts';
import type { Overlap, Rivals } from './overlap.ts';
import type { RoutingRun } from './routing.ts';
import type { Settings } from './settings.ts';
import type { TokenReport } from './tokens.ts';
import type { Tool, Toolset } from './tool.ts';
import type { UnreadChange } from './unread.ts';

/** What one of the user's `validators:` made of one example. */
export interface Validation {
  tool: string;
  parameter: string;
  value: Json;
  /** What the command said when it refused the value. Absent: it took it. */
  refusal?: string;
}

export interface RecordedResponse {
  tool: string;
  file: string;
  /** Of the part that the model is shown. */
  tokens: number;
  /** The whole file. */
  text: string;
}

/** One call from a log of real use. */
export interface LoggedRequest {
  tool: string;
  args: JsonObject;
}

/** What the rules need to know of a side that takes a file or a command to find out. */
export interface ContractEvidence {
  validations: Validation[];
  responses: RecordedResponse[];
  requests: LoggedRequest[];
}

/** What a change adds to a file of release notes, or with no `file`, the message of one of its commits. */
export interface Announcement {
  file?: string;
  text: string;
  /** The file is a manifest that gets a new major version. */
  isMajor?: boolean;
}

/** A line of prose, outside the definitions, that names what the change removes or renames. */
export interface Leftover {
  tool: string;
  /** The tool's parameter or enum value, when the tool itself stays. */
  part?: string;
  file: string;
  line: number;
}

/** A toolset at one revision, with all that was read for it. */
export interface ToolsetSide extends Toolset {
  cases: Case[];
  /** The tools of `alongside:`, the same on both sides. */
  company?: readonly CompanyTool[];
  /** On the base, these differ from the head's only where the pull request's config changes them. */
  settings: Settings;
  contract: ContractEvidence;
  /** On the base: tools that the head has here and the base had in another toolset, whose faults are not new. */
  elsewhere?: Tool[];
  /** On the head of a change: the edits near this toolset that could not be read. */
  unread?: UnreadChange[];
  /** On the head of a change with a `command:` router: the data files that differ only in tools or the prompt. */
  explainedFiles?: string[];
  /** On the head: the names of the tools that are off the list, and that a model can still search for. */
  catalogue?: string[];
}

/** All that the rules know of one toolset: plain data. `lint` gives an empty base. */
export interface Evidence extends ToolsetDiff {
  base: ToolsetSide;
  head: ToolsetSide;
  routing: RoutingRun[];
  leftovers?: Leftover[];
  announcements?: Announcement[];
  overlaps: Overlap[];
  rivals: Rivals[];
  tokens: TokenReport[];
}
