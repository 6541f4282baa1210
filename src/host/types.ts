import type { Readable, Writable } from 'node:stream';
import type { Json } from '../model/json.ts';

/** Everything that a review may ask of the outside world, apart from the two revisions. */
export interface Host {
  cache: Store;
  /** What earlier runs read from source code. Absent without a cache, and where it is not to be believed. */
  readings?: Shelf;
  /** Absent where the pull request's code must not run. */
  run?: Exec;
  env: Env;
  now: () => Date;
  progress: (message: string) => void;
}

export type Env = Readonly<Record<string, string | undefined>>;

/** A cache: an entry that is missing or damaged reads as undefined, and a failed write is not an error. */
export interface Store {
  get(key: string): Promise<Json | undefined>;
  set(key: string, value: Json): Promise<void>;
  /** Where large files, such as models, are kept. Absent when nothing outlives the run. */
  folder?: () => Promise<string>;
}

/** A cache for a few large items, of which several may have one label. It fails as quietly as a `Store`. */
export interface Shelf {
  /** Newest first. */
  under(label: string): AsyncIterable<Buffer>;
  add(label: string, bytes: Buffer): Promise<void>;
}

/** Starts one of the user's shell commands. It inherits neither the GitHub token nor model keys. */
export type Exec = (command: string, options: ExecOptions) => Child;

export interface ExecOptions {
  cwd: string;
  /** Added to the inherited environment. */
  env?: Record<string, string>;
  /** Written to standard input, which is then closed. Without it, standard input stays open. */
  input?: string;
  timeoutMs: number;
}

export interface Child {
  stdin: Writable;
  stdout: Readable;
  /** Never rejects. */
  ended: Promise<Ended>;
  /** Ends the process and all that it started. */
  stop(): Promise<Ended>;
}

export interface Ended {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}
