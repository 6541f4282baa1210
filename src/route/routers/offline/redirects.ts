/** Requests that a description says its tool is not for, in a form that a router matches, and the tool to use instead. */
export interface Excluded<T> {
  what: T;
  to: string | undefined;
}

/** The same, with both tools as indexes into the tools on offer. */
export interface Redirect<T> {
  what: T;
  from: number;
  to: number | undefined;
}

/** How much score an exclusion moves for one message. */
export interface ScoreTransfer {
  /** A score to move. */
  amount: number;
  /** From 0 to 1. At 1, half of the tool's score moves too, so the named tool is sure to come out ahead. */
  certainty: number;
}

export function redirectsAmong<T>(
  offered: readonly { name: string }[],
  exclusions: readonly (readonly Excluded<T>[])[],
): Redirect<T>[] {
  const indexes = new Map<string | undefined, number>(offered.map(({ name }, at) => [name, at]));
  return exclusions.flatMap((own, from) => own.map(({ what, to }) => ({ what, from, to: indexes.get(to) })));
}

/** Moves score from each tool that excludes a message to the tool that it names. Only a tool's largest move counts. */
export function transferScores(scores: Float64Array, redirects: readonly Redirect<ScoreTransfer>[]): void {
  const [lost, won] = [new Map<number, number>(), new Map<number, number>()];
  for (const { what, from, to } of redirects) {
    const held = Math.max(0, scores[from]!);
    // A tool loses at most its own score, so an exclusion in an unrelated tool moves nothing.
    const moved = Math.min(held, what.amount + (what.certainty * held) / 2);
    lost.set(from, Math.max(lost.get(from) ?? 0, moved));
    if (to !== undefined) won.set(to, Math.max(won.get(to) ?? 0, moved));
  }
  for (const [at, moved] of lost) scores[at]! -= moved;
  for (const [at, moved] of won) scores[at]! += moved;
}
