import { wordingReader } from '../../../analyze/overlap/tool-wording.ts';
import type { Picker } from '../../../model/pick.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Router } from '../types.ts';
import { bm25, type WordMatches } from './bm25.ts';
import { choose } from './choose.ts';

/** Among this many tools or more, some word of any message matches by chance, and scores up to `CHANCE`. */
const CROWD = 150;
const CHANCE = 0.38;
const CLOSE = 0.04;

function prepare(corpus: readonly Tool[]): Picker {
  const profileOf = wordingReader(corpus);
  const offer = bm25(corpus.map(profileOf));
  const count = new Set(corpus.map(({ name }) => name)).size;
  const floor = CHANCE * Math.min(1, Math.sqrt(count / CROWD));
  const offers = new WeakMap<readonly Tool[], (message: string) => WordMatches>();
  return {
    pick({ messages, tools }) {
      const match = offers.get(tools) ?? offer(tools.map(profileOf));
      offers.set(tools, match);
      const { scores, scale } = match(messages.at(-1)?.content ?? '');
      for (let at = 0; at < scores.length; at++) scores[at]! /= scale;
      return Promise.resolve(choose(tools, scores, (at) => scores[at]! - floor, CLOSE));
    },
  };
}

/** Matches a message's words against each definition's. */
export const lexicalRouter: Router = {
  name: 'lexical',
  offline: true,
  prepare: (corpus) => Promise.resolve(prepare(corpus)),
};
