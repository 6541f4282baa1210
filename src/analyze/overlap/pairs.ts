import type { ToolsetSide } from '../../model/evidence.ts';
import type { Overlap } from '../../model/overlap.ts';
import type { Picker } from '../../model/pick.ts';
import type { RoutingRun } from '../../model/routing.ts';
import { jaccard, NEAR_DUPLICATE } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { pairKey, rivalries, type Contest } from './case-confusions.ts';
import { guidanceSentences } from './guidance.ts';
import { names } from './references.ts';
import { scoresOf } from './scores.ts';
import { sharedPhrases } from './shared-phrases.ts';
import { similarityIn, type Similarity } from './similarity.ts';

const FLAGGED = 0.42;
/** Any rewording moves a score a little. */
const LEAST_CHANGE = 0.05;
const MOST_EXPLAINED = 200;

export interface OverlapInput {
  base: ToolsetSide;
  head: ToolsetSide;
  renamed: ReadonlyMap<string, string>;
  ranker: Picker;
  runs: readonly RoutingRun[];
}

function stateOf(base: number | null, head: number | null): Overlap['state'] {
  if (head !== null && head >= FLAGGED) {
    if (base === null) return 'new';
    return head - base >= LEAST_CHANGE ? 'worse' : 'same';
  }
  return base !== null && base >= FLAGGED && base - (head ?? 0) >= LEAST_CHANGE ? 'resolved' : 'same';
}

function mostConfusableFirst(x: Overlap, y: Overlap): number {
  return (y.head ?? -1) - (x.head ?? -1) || (pairKey(...x.tools) < pairKey(...y.tools) ? -1 : 1);
}

function explain(a: Tool, b: Tool, likeness: Similarity): Pick<Overlap, 'phrases' | 'sentences'> {
  const sentenceFor = (tool: Tool, sibling: Tool): Overlap['sentences'] =>
    names(tool.description, sibling.name)
      ? []
      : [{ tool: tool.name, sentence: guidanceSentences(tool, sibling)[0]! }];
  return {
    phrases: sharedPhrases(likeness.profileOf(a), likeness.profileOf(b), likeness.rarity),
    sentences: [...sentenceFor(a, b), ...sentenceFor(b, a)],
  };
}

/**
 * Pairs of tools, most confusable first. Against an empty base, every pair that was scored. Otherwise those
 * that are flagged, resolved or near-duplicates.
 */
export async function findOverlaps({ base, head, renamed, ranker, runs }: OverlapInput): Promise<Overlap[]> {
  const likeness = similarityIn([...base.tools, ...head.tools], ranker);
  const { cases } = head;
  const before: Contest = { side: base, cases, picks: 'base', nameOf: (name) => renamed.get(name) ?? name };
  const after: Contest = { side: head, cases, picks: 'head', nameOf: (name) => name };
  const rivals = await rivalries(after, ranker, runs);
  const was = scoresOf(before, likeness, await rivalries(before, ranker, runs));
  const now = scoresOf(after, likeness, rivals);
  const isChanged = (name: string): boolean => {
    const [old, current] = [was, now].map((side) => side.toolsNamed(name).map(likeness.profileOf));
    return old?.length !== current?.length || old?.[0] !== current?.[0];
  };
  const onHead = (pair: Overlap['tools']): (Tool | undefined)[] =>
    pair.map((name) => now.toolsNamed(name)[0]);

  const candidates = [...now.candidates(isChanged), ...was.candidates(isChanged)];
  const found: Overlap[] = [];
  for (const tools of new Map(candidates.map((pair) => [pairKey(...pair), pair])).values()) {
    const scores = { base: await was.of(tools), head: await now.of(tools) };
    const flagged = (scores.head ?? 0) >= FLAGGED;
    // An edit to a third tool can shift a case between these two, and is not their doing.
    const state = tools.some(isChanged) ? stateOf(scores.base, scores.head) : 'same';
    const [a, b] = onHead(tools);
    const copied = (): boolean =>
      !!a && !!b && jaccard(likeness.profileOf(a).words, likeness.profileOf(b).words) >= NEAR_DUPLICATE;
    if (!(flagged || state === 'resolved' || (base.tools.length === 0 && a && b) || copied())) continue;
    const guided = !!a && !!b && names(a.description, b.name) && names(b.description, a.name);
    found.push({ tools, ...scores, flagged, state, guided, phrases: [], sentences: [] });
  }
  found.sort(mostConfusableFirst);

  const touched = found.filter(({ flagged, tools }) => flagged && tools.some(isChanged));
  for (const pair of touched.slice(0, MOST_EXPLAINED)) {
    const [a, b] = onHead(pair.tools);
    const nearCase = rivals.get(pairKey(...pair.tools))?.nearCase;
    Object.assign(pair, explain(a!, b!, likeness), nearCase && { nearCase });
  }
  return found;
}
