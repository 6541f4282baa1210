import type { Change } from '../../src/model/change.ts';
import type { Review } from '../../src/model/review.ts';
import { WORD, type Edit } from './places.ts';
import { unreadFiles } from './run.ts';

export const OUTCOMES = ['read', 'announced', 'silent'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const folded = (names: string[]): string =>
  [...new Set(names.map((name) => name.toLowerCase().replaceAll(/[^a-z\d]/g, '')))].toSorted().join();

function showsWord({ details }: Change): boolean {
  return details.some(
    ({ kind, head }) => kind !== 'unresolved-changed' && JSON.stringify(head ?? '').includes(WORD),
  );
}

/** The edit is in the diff, and no other tool is said to come, go or be renamed. */
function isRead({ kind, removes }: Edit, changes: Change[]): boolean {
  const moved = changes.filter((change) => change.kind !== 'edited');
  if (kind !== 'registration') return moved.length === 0 && changes.some(showsWord);
  return (
    moved.every((change) => change.kind === 'removed') &&
    folded(moved.map(({ tool }) => tool)) === folded(removes)
  );
}

/** A wrong diff that admits no doubt counts as silent, and so does a crash. */
export function outcomeOf(edit: Edit, review: Review | undefined): Outcome {
  if (!review) return 'silent';
  const changes = review.toolsets.flatMap((toolset) => toolset.changes);
  if (isRead(edit, changes)) return 'read';
  const mayHaveChanged = changes.some(({ details }) =>
    details.some(({ kind }) => kind === 'unresolved-changed'),
  );
  const isAnnounced = mayHaveChanged || unreadFiles(review).length > 0 || review.verdict === 'incomplete';
  return isAnnounced ? 'announced' : 'silent';
}
