import { profiler } from '../../overlap/profile.ts';
import type { Tool } from '../../toolset/types.ts';
import type { Picker, Router } from '../types.ts';
import { bm25, type Matches } from './bm25.ts';
import { choose } from './choose.ts';

function prepare(corpus: readonly Tool[]): Picker {
  const profileOf = profiler(corpus);
  const offer = bm25(corpus.map(profileOf));
  const offers = new WeakMap<readonly Tool[], (message: string) => Matches>();
  return {
    pick({ messages, tools }) {
      const match = offers.get(tools) ?? offer(tools.map(profileOf));
      offers.set(tools, match);
      const { scores, whole } = match(messages.at(-1)?.content ?? '');
      return Promise.resolve(
        choose(
          tools,
          scores.map((score) => score / (whole || 1)),
          0.04,
          0.02,
        ),
      );
    },
  };
}

/** Matches a message's words against each definition's. */
export const lexicalRouter: Router = {
  name: 'lexical',
  offline: true,
  prepare: (corpus) => Promise.resolve(prepare(corpus)),
};
