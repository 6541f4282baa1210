import type { Change, Detail, GroupedChanges, SharedEdit } from '../../model/change.ts';
import { groupBy } from '../../model/collections.ts';
import { canonical } from '../../model/text/hash.ts';
import { oneLine } from '../../model/text/phrases.ts';
import { sharedSentences, type TextEdit } from './shared-sentences.ts';
import { flagsOf, isDescription } from './summaries.ts';

interface ToolDetail extends TextEdit {
  tool: string;
  detail: Detail;
}

/** Which part of a tool was edited, however its schema is laid out. */
function partOf({ kind, path, parameter, variant }: Detail): string {
  return canonical([kind, parameter === undefined ? path : path[0], parameter, variant]);
}

/** Equal for edits that read the same. Two enums may gain one value, and differ in the others. */
function wording({ detail, head }: ToolDetail): string {
  const { kind, summary, breaking } = detail;
  if (isDescription(detail)) return canonical([partOf(detail), oneLine(head)]);
  // A summary clips long values, so that only the values can tell two edits apart.
  const values = kind === 'enum-changed' && !/…|\d more/.test(summary) ? [] : [detail.base, detail.head];
  return canonical([partOf(detail), summary, breaking, values]);
}

function toolsOf(group: readonly ToolDetail[]): string[] {
  return [...new Set(group.map(({ tool }) => tool))];
}

function wholeEdit(first: ToolDetail, group: ToolDetail[]): SharedEdit {
  const [tools, { detail }] = [toolsOf(group), first];
  if (!isDescription(detail)) {
    const isWordedAlike = group.every((other) => other.detail.description === detail.description);
    return { tools, detail: isWordedAlike ? detail : { ...detail, description: undefined } };
  }
  if (group.every(({ base }) => oneLine(base) === oneLine(first.base)))
    return { tools, detail, text: 'whole' };
  const summary = first.head === '' ? 'description removed' : 'description changed';
  return { tools, detail: { ...detail, base: undefined, summary }, text: 'new' };
}

function sentenceSummary({ base, head }: TextEdit): string {
  if (base === '') return 'description gains';
  return head === '' ? 'description loses' : 'description changed';
}

/** Without the edits to variants that the main definition has too. */
function withoutEchoes(change: Change): Change {
  if (change.details.every(({ variant }) => variant === undefined)) return change;
  const keyOf = ({ kind, parameter, summary, base, head }: Detail): string =>
    canonical([kind, parameter, summary, base, head]);
  const own = new Set(change.details.filter(({ variant }) => variant === undefined).map(keyOf));
  const details = change.details.filter((detail) => detail.variant === undefined || !own.has(keyOf(detail)));
  return { ...change, details };
}

/** Says each edit once: what several tools share, and then what is left of each tool's change. */
export function groupChanges(written: readonly Change[]): GroupedChanges {
  const changes = written.map(withoutEchoes);
  const text = (value: Detail['base']): string => (typeof value === 'string' ? value : '');
  const all = changes.flatMap(({ tool, details }) =>
    details
      .filter(({ movedFrom }) => movedFrom === undefined)
      .map((detail): ToolDetail => ({ tool, detail, base: text(detail.base), head: text(detail.head) })),
  );
  const shared: SharedEdit[] = [];
  /** What stays with its tool of each detail that another says: nothing, or the rest of a text. */
  const left = new Map<Detail, Detail[]>(
    changes.flatMap(({ details }) =>
      details
        .filter(({ movedFrom }) => movedFrom !== undefined)
        .map((detail): [Detail, Detail[]] => [detail, []]),
    ),
  );

  for (const group of groupBy(all, wording).values()) {
    if (!group[0] || toolsOf(group).length < 2) continue;
    shared.push(wholeEdit(group[0], group));
    for (const { detail } of group) left.set(detail, []);
  }
  const descriptions = all.filter(({ detail }) => isDescription(detail) && !left.has(detail));
  for (const group of groupBy(descriptions, ({ detail }) => partOf(detail)).values()) {
    const sentences = sharedSentences(group);
    for (const { texts, ...edit } of sentences.shared) {
      const detail = texts[0] && { ...texts[0].detail, ...edit, summary: sentenceSummary(edit) };
      if (detail) shared.push({ tools: toolsOf(texts), detail, text: 'sentences' });
    }
    for (const [{ detail }, rest] of sentences.left) left.set(detail, rest ? [{ ...detail, ...rest }] : []);
  }

  const rest = changes.flatMap((change): Change[] => {
    if (!change.details.some((detail) => left.has(detail))) return [change];
    const details = change.details.flatMap((detail) => left.get(detail) ?? [detail]);
    return details.length > 0 ? [{ ...change, ...flagsOf(details), details }] : [];
  });
  const ordered = shared.toSorted(
    (a, b) => Number(b.detail.breaking) - Number(a.detail.breaking) || b.tools.length - a.tools.length,
  );
  return { shared: ordered, rest };
}
