import type { Evidence } from '../../../model/evidence.ts';
import { oneLine } from '../../../model/text/phrases.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import type { Tool } from '../../../model/tool.ts';
import { descriptionOnBase } from '../../overlap/cut.ts';
import { mentions, namesTool, successorOf } from '../../overlap/references.ts';
import { statedScope } from '../../overlap/stated-scope.ts';
import { promptPassages, proseOf } from '../prose/passages.ts';

/** "Use `list_beds` to find the id" is a step on the way to a tool, and draws no line between two. */
const A_STEP =
  /\b(?:ids?|uids?|identifiers?|available|valid|names|keys|to (?:find|discover|review|get|obtain|see|check))\b/i;
const AN_ALTERNATIVE = /\b(?:instead|rather|prefer|not|don['’]t|never|only|otherwise)\b/i;
const CONTRASTS = /\b(?:unlike|distinct from|not to be confused with)\b/i;
const FOR_OTHER_REQUESTS =
  /(?:^|[;(—] ?)\W*(?:for|to|if|when)\b[^;]*\b(?:use|call|see|try)\b|\buse \S+(?: tool)? (?:for|if|when|to)\b/i;

/** Before the name of a tool whose result is already at hand. */
const CAME_FROM = /\b(?:from|after|returned by)(?: the)? [`'"*]*$/i;
/** `get_trace_` in "the `get_trace_*` tools". */
const START_OF_NAMES = /(?<![\w*-])[a-z\d]+[_-][\w-]*(?=\*(?!\*))/gi;

/** A description that sent some requests to other tools, and no longer names them. */
export interface LostGuidance {
  tool: Tool;
  siblings: string[];
  /** The base's sentences that did it. */
  sentences: string;
}

function drawsALine(sentence: string): boolean {
  return AN_ALTERNATIVE.test(sentence) || (FOR_OTHER_REQUESTS.test(sentence) && !A_STEP.test(sentence));
}

export function lostGuidance(evidence: Evidence): LostGuidance[] {
  const { base, head, changes, renamed } = evidence;
  const tools = new Map(head.tools.map((tool) => [tool.name, tool]));
  const oldNames = new Set(base.tools.map(({ name }) => name));
  const prompts = promptPassages(head).map(({ text }) => text);
  return changes.flatMap(({ tool: name, from = name, description }) => {
    const tool = tools.get(name);
    const old = base.tools.find((each) => each.name === from);
    if (!tool || !old || !description) return [];
    // A deprecated tool needs to name only its successor, and no longer once it is back.
    if (successorOf(old, base.tools) ?? successorOf(tool, head.tools)) return [];
    const prose = proseOf(tool);
    const wildcards = prose.match(START_OF_NAMES) ?? [];
    const isStillSaid = (oldName: string, sibling: Tool): boolean =>
      [oldName, sibling.name].some((one) => namesTool(prose, one)) ||
      wildcards.some((start) => sibling.name.startsWith(start)) ||
      prompts.some((text) => namesTool(text, name) && namesTool(text, sibling.name));
    const lost = sentencesOf(descriptionOnBase(tool, evidence)).flatMap((sentence) => {
      const { exclusions } = statedScope({ ...tool, name: from, description: sentence }, oldNames);
      if (!(exclusions.some(({ to }) => to) && drawsALine(sentence)) && !CONTRASTS.test(sentence)) return [];
      const offered = mentions(sentence, oldNames).filter(
        ({ start }) => !CAME_FROM.test(sentence.slice(0, start)),
      );
      return offered.flatMap(({ name: oldName }) => {
        const sibling = tools.get(renamed.get(oldName) ?? oldName);
        const isLost =
          sibling && sibling !== tool && !isStillSaid(oldName, sibling) && !successorOf(sibling, head.tools);
        return isLost ? [{ sibling: sibling.name, sentence: oneLine(sentence) }] : [];
      });
    });
    const distinct = (key: 'sibling' | 'sentence'): string[] => [...new Set(lost.map((one) => one[key]))];
    return lost.length > 0
      ? [{ tool, siblings: distinct('sibling'), sentences: distinct('sentence').join(' ') }]
      : [];
  });
}
