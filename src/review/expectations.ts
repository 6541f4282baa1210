import type { Review, ToolsetReview } from '../model/review.ts';
import type { CaseResult } from '../model/routing.ts';

/** What `toolshift accept` would make one case expect. */
export interface NewExpectation {
  id: string;
  file: string;
  line: number;
  message: string;
  /** From the names that the file has. */
  update(expect: readonly string[]): string[];
  /** The tools that it concerns, for choosing some cases and not others. */
  tools: string[];
}

function isNewPick({ ok, outcome, argumentFault, notRetrieved }: CaseResult): boolean {
  return ok === false && ['regressed', 'moved', 'new'].includes(outcome) && !argumentFault && !notRetrieved;
}

function expectationsOf({ changes, routing }: ToolsetReview): NewExpectation[] {
  const successors = new Map(
    changes.flatMap(({ tool, from, into }) =>
      from ? [[from, tool] as const] : into ? [[tool, into] as const] : [],
    ),
  );
  const results = routing.flatMap(({ cases }) => cases);
  // With several routers, the first that picks anew decides.
  const byCase = new Map(
    [...results, ...results.filter(isNewPick).toReversed()].map((result) => [result.id, result]),
  );
  return [...byCase.values()].map((result) => {
    const { id, file, line, message, head } = result;
    const update = (expect: readonly string[]): string[] => {
      const current = [...new Set(expect.map((name) => successors.get(name) ?? name))];
      if (!isNewPick(result)) return current;
      // A case that lists alternatives gains one more.
      return head ? [...(current.length > 1 ? current : []), head] : [];
    };
    return { id, file, line, message, update, tools: [...result.expect, ...(head ? [head] : [])] };
  });
}

export function newExpectations(review: Review): NewExpectation[] {
  return review.toolsets.flatMap(expectationsOf);
}
