import type { Prose, Tool, Toolset } from '../../model/tool.ts';
import type { ToolsetEntry } from '../config/plan.ts';

/** What one kind of source holds, before it is sorted into toolsets. */
export interface Definitions {
  tools: Tool[];
  /** MCP servers' `instructions`, each with a span. */
  instructions: Prose[];
  /** Agents declared in source. Each is a toolset of its own, and its tools are not repeated in `tools`. */
  agents: Toolset[];
  /** What was passed over, and why: a sentence each. */
  notices: string[];
}

/** A toolset, with where it was found. */
export interface LoadedToolset extends Toolset {
  /** The entry of the config that led to it. */
  entry: ToolsetEntry;
  /** The folder of its nearest manifest; empty for the repository's root. */
  folder: string;
  agent: boolean;
  /** It is an example's, read only because nothing else was found. */
  example?: boolean;
}
