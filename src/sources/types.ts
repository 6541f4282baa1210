import type { Prose, Tool, Toolset } from '../toolset/types.ts';

/** What one kind of source holds, before it is sorted into toolsets. */
export interface Found {
  tools: Tool[];
  /** MCP servers' `instructions`, each with a span. */
  instructions: Prose[];
  /** Agents declared in source. Each is a toolset of its own, and its tools are not repeated in `tools`. */
  agents: Toolset[];
  /** What was passed over, and why: a sentence each. */
  notices: string[];
}
