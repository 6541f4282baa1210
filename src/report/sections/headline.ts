import { groupChanges } from '../../analyze/diff/group.ts';
import { isSureBreak, surelyBreaks } from '../../analyze/diff/reach.ts';
import { nounOf } from '../../model/entry.ts';
import type { Finding } from '../../model/finding.ts';
import type { Review, ToolsetReview } from '../../model/review.ts';
import { clippedInert, counted, listed } from '../../model/text/phrases.ts';
import { blocks, isQuiet } from '../../model/verdict.ts';
import { isAboutOverlap, isAboutProbes, nounIn, wasEdited } from './context.ts';
import { alike } from './findings.ts';
import { byPair, isMeasured } from './overlaps.ts';
import { calmPhrase, coverPhrase, movesPhrase, NO_FAULTS, offlineCover, uncheckedPhrase } from './witness.ts';

/** The findings that the headline is about: those that block, or else the gravest. */
export function leadingFindings(review: Review): Finding[] {
  const fresh = review.findings.filter((finding) => finding.state === 'new' && !isQuiet(finding, review));
  const tiers = [
    fresh.filter((finding) => blocks(finding, review)),
    fresh.filter(({ severity }) => severity === 'error'),
    fresh.filter(({ severity }) => severity === 'warning'),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

function regressionPhrase(regressions: Finding[], review: Review): string {
  const count = new Set(regressions.map(({ toolset, caseId }) => `${toolset} ${caseId}`)).size;
  const isBystander = ({ toolset, tool }: Finding): boolean =>
    review.toolsets.some((each) => each.name === toolset && !wasEdited(tool ?? '', each));
  const bystanders = regressions.filter(isBystander);
  const noun = nounOf(
    review.toolsets.flatMap(({ name, tools }) =>
      tools.filter((each) => bystanders.some(({ toolset, tool }) => toolset === name && tool === each.name)),
    ),
  );
  const tools = new Set(bystanders.map(({ tool }) => tool)).size === 1 ? `a ${noun}` : `${noun}s`;
  const share = bystanders.length < regressions.length ? 'some ' : '';
  const certain =
    review.verdict === 'fail' || review.toolsets.every(({ routing }) => routing.every(({ named }) => named));
  return (
    counted(count, `${certain ? '' : 'possible '}routing regression`) +
    (bystanders.length > 0 ? `, ${share}in ${tools} that this PR did not edit` : '')
  );
}

/** One edit that breaks many tools is one breaking change. */
function breakCount(findings: readonly Finding[], { toolsets }: Review): number {
  return toolsets.reduce((sum, { name, changes }) => {
    const reported = new Set(findings.filter(({ toolset }) => toolset === name).map(({ tool }) => tool));
    const { shared, rest } = groupChanges(changes.filter(({ tool }) => reported.has(tool)));
    const edits = shared.map(({ detail }) => detail);
    const sure = edits.filter(surelyBreaks).length + rest.filter(isSureBreak).length;
    return sum + (sure || [...edits, ...rest].filter(({ breaking }) => breaking).length);
  }, 0);
}

/** What the headline says of the warnings that it does not warn of. */
function quietPhrase(review: Review): string {
  const quiet = review.findings.filter((finding) => finding.state === 'new' && isQuiet(finding, review));
  const isSure = ({ toolset, tool }: Finding): boolean =>
    review.toolsets.some(
      ({ name, changes }) => name === toolset && changes.some((one) => one.tool === tool && isSureBreak(one)),
    );
  const breaks = quiet.filter(({ rule }) => rule === 'breaking-change');
  const [announced, slight] = [breaks.filter(isSure), breaks.filter((finding) => !isSure(finding))];
  const hasOthers = leadingFindings(review).some(({ rule }) => rule === 'breaking-change');
  const others = alike(quiet.filter((finding) => !breaks.includes(finding)));
  return [
    announced.length > 0 &&
      `${counted(breakCount(announced, review), `${hasOthers ? 'more ' : ''}breaking change`)}, announced`,
    slight.length > 0 && `${counted(slight.length, 'schema')} that may break callers`,
    others.length > 0 && counted(others.length, 'minor warning'),
  ]
    .filter(Boolean)
    .join('; ');
}

/** A pair's finding may be folded, so a single one is named here. */
function pairsPhrase(pairs: readonly Finding[][]): string {
  const [only] = pairs.length === 1 ? pairs.flat() : [];
  const names = only && [only.tool ?? '', ...only.related].map((name) => clippedInert(name, 60));
  return `${counted(pairs.length, 'overlapping pair')}${names ? ` (${listed(names)})` : ''}`;
}

function findingsPhrase(findings: Finding[], review: Review): string {
  const of = (rule: string): Finding[] => findings.filter((finding) => finding.rule === rule);
  const [regressions, breaking, unread] = [
    of('routing-regression'),
    of('breaking-change'),
    of('unread-change'),
  ];
  const unresolved = of('unresolved-definition');
  const unlisted = of('catalogue-budget');
  const unlistedCount = unlisted.reduce((sum, { amount = 1 }) => sum + amount, 0);
  const named = new Set([...regressions, ...breaking, ...unread, ...unresolved, ...unlisted]);
  const isNews = (pair: Finding[]): boolean =>
    pair.some((finding) => blocks(finding, review)) ||
    !review.toolsets.some((toolset) => toolset.name === pair[0]?.toolset && isMeasured(pair, toolset));
  const pairs = byPair(findings).filter(isNews);
  const rest = findings.filter(
    (finding) => !isAboutOverlap(finding) && !isAboutProbes(finding) && !named.has(finding),
  );
  const noun = rest.every(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const others = named.size + pairs.length > 0 ? 'other ' : '';
  return [
    regressions.length > 0 && regressionPhrase(regressions, review),
    unlisted.length > 0 && `no room for the description of ${counted(unlistedCount, 'skill')}`,
    breaking.length > 0 && counted(breakCount(breaking, review), 'breaking change'),
    unread.length > 0 && `edits in ${counted(unread.length, 'file')} could not be read`,
    unresolved.length > 0 && `${counted(unresolved.length, 'definition')} could be read only in part`,
    pairs.length > 0 && pairsPhrase(pairs),
    rest.length > 0 &&
      `${counted(alike(rest).length, others + noun)} (${[...new Set(rest.map(({ rule }) => rule))].slice(0, 3).join(', ')})`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function isTouched({ changes, prompts, routing, profiles, responses, model }: ToolsetReview): boolean {
  return (
    model !== undefined || [changes, prompts, routing, profiles, responses].some((list) => list.length > 0)
  );
}

/** Text between backticks is a tool's name. */
export function headline(review: Review): string {
  if (review.noVerdict && review.gaps.length === 0)
    return 'ℹ️ Toolshift: no verdict from a dry run or a shard';
  if (review.verdict === 'incomplete') return '⛔ Toolshift: the review is incomplete';
  if (review.gapsAccepted && review.verdict === 'pass')
    return '☑️ Toolshift: the review is incomplete, and that was accepted';
  if (review.subject === 'nothing') {
    const noun = nounIn(...review.toolsets);
    return `✅ Toolshift: no ${noun === 'tool' ? 'tool definition' : `${noun}'s name or description`} changed`;
  }
  const leading = leadingFindings(review);
  if (leading.length === 0 && review.notices.some(({ uncompared }) => uncompared)) {
    return '⚠️ Toolshift: the base is broken, so not everything was compared';
  }
  const concerned = review.subject === 'setup' ? review.toolsets : review.toolsets.filter(isTouched);
  const hasNewModel = concerned.some(({ model }) => model);
  const isOnlyModel =
    hasNewModel && !concerned.some((toolset) => isTouched({ ...toolset, model: undefined }));
  const accepted = review.findings.filter(({ state }) => state === 'accepted').length;
  const moves = movesPhrase(concerned);
  const findings = findingsPhrase(leading, review);
  const calm =
    review.subject === 'setup'
      ? 'set up'
      : accepted > 0
        ? `${counted(accepted, 'finding')} accepted`
        : !moves && !isOnlyModel && calmPhrase(concerned);
  const quiet = quietPhrase(review);
  const cover = !isOnlyModel && offlineCover(concerned);
  // What blocks comes first. Otherwise a move is the news.
  const news = review.verdict === 'fail' ? [findings, moves] : [moves, findings];
  const parts = [
    leading.length === 0 && !(quiet && calm === NO_FAULTS) && calm,
    ...news,
    review.verdict === 'pass' && quiet,
    cover && (leading.length === 0 || cover.watched < cover.of) && coverPhrase(cover),
    hasNewModel && 'the code names another model',
    isOnlyModel ? 'routing was not compared' : uncheckedPhrase(concerned),
  ];
  const icon = review.verdict === 'fail' ? '❌' : leading.length > 0 ? '⚠️' : '✅';
  return `${icon} Toolshift: ${parts.filter(Boolean).join('; ')}`;
}
