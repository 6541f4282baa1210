import type { JsonObject } from './json.ts';
import type { Span } from './tool.ts';

export interface Turn {
  role: 'user' | 'assistant';
  content: string;
}

/** A message, and the tool that a model should answer it with. */
export interface Case {
  /** The same on both sides while the request (message, history, profile, tools) is, whatever is expected. */
  id: string;
  file: string;
  line: number;
  message: string;
  /** Any one of these is right. Empty: no tool should be called. */
  expect: string[];
  /** A subset that the call must match. A value may be `{ $pattern }` or `{ $absent: true }`. */
  args?: JsonObject;
  forbid: string[];
  blocking: boolean;
  /** On the base: it judges the head even if the pull request edits or deletes it. */
  held?: boolean;
  history: Turn[];
  profile?: string;
  toolset?: string;
  /** Offer only these tools. */
  tools?: string[];
  /** Where `expect` is written, in the formats that `toolshift accept` can rewrite. */
  expectSpan?: Span;
}
