import type { Source } from '../types.ts';

/** What a `server:` lists or a `command:` prints. */
export const runningServer: Source = {
  // What a server publishes is what a model gets.
  precedence: 30,
  isConfigured: ({ server, command }) => Boolean(server ?? command),
  read: async ({ entry, revision, host }) => {
    const [{ readRunning }, { readDeclared, withPlaces }] = await Promise.all([
      import('./index.ts'),
      import('./declared.ts'),
    ]);
    const listing = await readRunning(entry.locations, revision, entry.place, host);
    const declared = await readDeclared(revision, listing.tools);
    return {
      ...listing,
      tools: withPlaces(listing.tools, declared),
      instructions: listing.instructions.map(({ text, span }) => ({
        text,
        span: declared.instructions?.span ?? span,
      })),
    };
  },
};
