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

export function redirectsAmong<T>(
  offered: readonly { name: string }[],
  exclusions: readonly (readonly Excluded<T>[])[],
): Redirect<T>[] {
  const places = new Map<string | undefined, number>(offered.map(({ name }, at) => [name, at]));
  return exclusions.flatMap((own, from) => own.map(({ what, to }) => ({ what, from, to: places.get(to) })));
}

/** Moves score from each tool that turns the message away to the tool that it names. Repeating a sentence adds nothing. */
export function redirect<T>(
  scores: Float64Array,
  redirects: readonly Redirect<T>[],
  match: (what: T) => number,
): void {
  const [lost, won] = [new Map<number, number>(), new Map<number, number>()];
  for (const { what, from, to } of redirects) {
    const amount = match(what);
    if (amount <= 0) continue;
    lost.set(from, Math.max(lost.get(from) ?? 0, amount));
    // A tool can hand over only what it would have had, so a pointer in a far-off tool moves nothing.
    if (to !== undefined) won.set(to, Math.max(won.get(to) ?? 0, Math.min(amount, scores[from]!)));
  }
  for (const [at, amount] of lost) scores[at]! -= amount;
  for (const [at, amount] of won) scores[at]! += amount;
}
