// Registrations that take their tools from a dependency, which is never read.

import type { BorrowedTools } from '../../types.ts';
import type { Run } from '../evaluator/run.ts';
import { shown, type Value } from '../values.ts';
import { spanOf } from './json.ts';
import type { Occurrence } from './occurrences.ts';

/** The origin of a value of which only its type is known. */
const PLAIN_TEXT = /^str(?:ing)?\(\)$/i;

/** The dependency's value that a name was taken out of. A parameter has only the origin of its type. */
function lenderOf(name: Value): string | undefined {
  const origins: string[] = [];
  let value = shown(name.kind === 'text' ? name.gaps[0] : name);
  for (; value?.kind === 'unknown'; value = shown(value.of)) {
    if (value.parameterOf) return undefined;
    if (value.origin && !PLAIN_TEXT.test(value.origin)) origins.push(value.origin);
  }
  return origins[0]?.replace(/\.(?:name|__name__)$/i, '');
}

export function borrowedTools({ collector }: Run, read: readonly Occurrence[]): BorrowedTools[] {
  return collector.nameless.flatMap(({ at, certain, name }) => {
    const origin = certain ? lenderOf(name) : undefined;
    if (origin === undefined) return [];
    const alternatives = read
      .filter(({ candidate }) => candidate.at === at && candidate.condition)
      .map(({ tool }) => tool.name);
    const { file, line } = spanOf(at);
    return [{ file, line, origin, alternatives }];
  });
}
