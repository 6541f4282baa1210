import type { Turn } from '../cases/types.ts';
import type { Json } from '../toolset/json.ts';
import type { Tool } from '../toolset/types.ts';

export interface Call {
  name: string;
  /** Absent from the offline routers. Arguments that are not valid JSON are kept as their text. */
  args?: Json;
}

export interface Request {
  /** The system prompt and the server's instructions. */
  system: string;
  /** The last turn is the case's message. */
  messages: Turn[];
  tools: readonly Tool[];
}

export interface Scored {
  tool: string;
  score: number;
}

export interface Pick {
  /** Empty: no tool. */
  calls: Call[];
  /** From the offline routers: every tool offered, best first. */
  ranking?: Scored[];
  /** From the offline routers: the runner-up, which may be no tool, came so near that the pick says little. */
  close?: boolean;
}

export interface Picker {
  /** `sample` tells apart repeats of one request. An offline router gives the same pick for each. */
  pick(request: Request, sample: number): Promise<Pick>;
  /** From the offline routers: how alike two definitions read, from 0 to 1. */
  similarity?(a: Tool, b: Tool): Promise<number>;
}

export interface Router {
  /** As the comment names it: `lexical`, `embedded` or `PROVIDER:MODEL`. */
  name: string;
  /** Free and steady, so that every case is run, once. */
  offline: boolean;
  /** `corpus` holds the tools of both sides, which share one set of statistics. Others may be offered later. */
  prepare(corpus: readonly Tool[]): Promise<Picker>;
}
