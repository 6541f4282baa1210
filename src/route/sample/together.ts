/** Like `Promise.all`, but a failure waits for the rest: calls under way are paid for, and must reach the cache. */
export async function together<const Work extends readonly unknown[]>(
  work: Work,
): Promise<{ -readonly [Key in keyof Work]: Awaited<Work[Key]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
