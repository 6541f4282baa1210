/** Requests that a tool turns away, in the form that a router matches, and the tool that it names for them. */
export interface Excluded<T> {
  what: T;
  to: string | undefined;
}

/** The same, by places among the tools on offer. */
export interface Redirect<T> {
  what: T;
  from: number;
  to: number | undefined;
}

/** How strongly one message is turned away. */
export interface Handover {
  /** A score to move. */
  amount: number;
  /** From 0 to 1. At 1, so much more is moved that the named tool is sure to come out ahead. */
  certainty: number;
}

export function redirectsAmong<T>(
  offered: readonly { name: string }[],
  exclusions: readonly (readonly Excluded<T>[])[],
): Redirect<T>[] {
  const places = new Map<string | undefined, number>(offered.map(({ name }, at) => [name, at]));
  return exclusions.flatMap((own, from) => own.map(({ what, to }) => ({ what, from, to: places.get(to) })));
}

/** Moves score from each tool that turns a message away to the tool that it names. A repeat adds nothing. */
export function handOver(scores: Float64Array, redirects: readonly Redirect<Handover>[]): void {
  const [lost, won] = [new Map<number, number>(), new Map<number, number>()];
  for (const { what, from, to } of redirects) {
    const held = Math.max(0, scores[from]!);
    // A tool can hand over only what it has, so a pointer in a far-off tool moves nothing.
    const moved = Math.min(held, what.amount + (what.certainty * held) / 2);
    lost.set(from, Math.max(lost.get(from) ?? 0, moved));
    if (to !== undefined) won.set(to, Math.max(won.get(to) ?? 0, moved));
  }
  for (const [at, moved] of lost) scores[at]! -= moved;
  for (const [at, moved] of won) scores[at]! += moved;
}
