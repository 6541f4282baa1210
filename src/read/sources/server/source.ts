import type { Source } from '../types.ts';

/** What a `server:` lists or a `command:` prints. */
export const runningServer: Source = {
  // What a server publishes is what a model gets.
  precedence: 30,
  isConfigured: ({ server, command }) => Boolean(server ?? command),
  read: async ({ entry, revision, host }) => {
    const { readRunning } = await import('./index.ts');
    return readRunning(entry.locations, revision, entry.place, host);
  },
};
