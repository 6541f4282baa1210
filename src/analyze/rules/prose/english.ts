import { memoized } from '../../../model/memo.ts';
import type { Tool, Toolset } from '../../../model/tool.ts';
import { proseOf } from './passages.ts';

const MOST_CHARACTERS_READ = 4_000;
const NON_ASCII_LETTER = /(?![a-z])\p{L}/u;

function setOf(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

const ENGLISH =
  setOf(`the of to for and with from by this that or it its are when which if not all their your one
  get gets lists returns creates`);
// Words of other languages in Latin script that English does not have.
const FOREIGN =
  setOf(`der das und oder für mit von einen eine ein einer eines den dem des nach zum zur auf ist nicht wird werden alle
  de la le les du une un et pour dans avec par sur au aux est el los las una para por con del que en y o
  il di della dei che da um uma dos não com het een van voor met och att för av og til yang dan untuk dari
  ve bir için na nie dla się`);

/** Undefined when the text is too short to tell. */
function looksEnglish(text: string): boolean | undefined {
  const words = text
    .slice(0, MOST_CHARACTERS_READ)
    .toLowerCase()
    .replace(/`[^`]*`/g, ' ')
    .split(/[^\p{L}\p{M}_.'/-]+/u);
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const foreign = words.filter((word) => FOREIGN.has(word) || NON_ASCII_LETTER.test(word)).length;
  return english === foreign ? undefined : english > foreign;
}

/** Whether rules that look for English words can judge this text. */
export function isEnglish(text: string): boolean {
  return looksEnglish(text) ?? true;
}

const toolLooksEnglish = memoized((tool: Tool) => looksEnglish(proseOf(tool)));
const toolsetLooksEnglish = memoized(({ tools }: Toolset) =>
  looksEnglish(tools.map(({ description }) => description).join(' ')),
);

/** A tool of few words is taken to be in the language of the rest. */
export function writtenInEnglish(tool: Tool, toolset: Toolset): boolean {
  return toolLooksEnglish(tool) ?? toolsetLooksEnglish(toolset) ?? true;
}
