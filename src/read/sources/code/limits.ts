/** Work is counted in steps, not seconds, so that a slow machine reads the same tools as a fast one. */
export const CODE_LIMITS = {
  fileCharacters: 2_000_000,
  /** For all of a revision, for one file or function that is explored, and for a call until it finds a tool. */
  steps: 10_000_000,
  taskSteps: 1_000_000,
  callSteps: 15_000,
  asideDepth: 4,
  /** A function that takes more than this to make nothing of unknown arguments is not given such again. */
  costlySteps: 2_000,
  callDepth: 40,
  /** How often one function may be on the stack. */
  recursion: 4,
  /** Each round reads the files that the one before it asked for. */
  rounds: 24,
  /** How many files are read because an import names them, before they are asked for. */
  readAhead: 2_000,
  /** How many steps up callers are followed. */
  callers: 2,
  textCharacters: 500_000,
  items: 20_000,
  options: 6,
  /** Values in one definition. */
  nodes: 50_000,
} as const;

/** Ends the evaluation of a call, a function or a file. */
export class LimitReached extends Error {}
