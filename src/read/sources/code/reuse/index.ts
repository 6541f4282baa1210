import { deserialize, serialize } from 'node:v8';
import { buildId } from '../../../../host/assets.ts';
import type { Revision } from '../../../../host/revision/types.ts';
import type { Host } from '../../../../host/types.ts';
import { cached, memoized } from '../../../../model/memo.ts';
import { hash } from '../../../../model/text/hash.ts';
import type { CodeSelection, Standing } from '../files.ts';
import { readCandidates, type Evaluation } from '../rounds.ts';
import { premisesHold, premisesOf, type Premises } from './premises.ts';
import { recorded } from './recorded.ts';

/** Whose readings are kept: in memory for as long as it lives, and on its shelf. */
export type Keeper = Pick<Host, 'readings'>;

interface Reading {
  premises: Premises;
  evaluation: Evaluation;
}

const KEPT_IN_MEMORY = 8;
const recentOf = memoized<Keeper, (Reading & { key: string })[]>(() => []);

async function readAfresh(
  revision: Revision,
  candidates: string[],
  allowed: CodeSelection,
): Promise<Reading> {
  const included = new Map<string, Standing>();
  const selection: CodeSelection = (path) => cached(included, path, () => allowed(path));
  const watched = recorded(revision);
  const evaluation = await readCandidates(watched, candidates, selection);
  return { evaluation, premises: premisesOf(watched, included) };
}

/**
 * What the candidates declare. It is taken from an earlier reading if the revision differs from that one's in
 * nothing that went into it, which is so for most pull requests.
 */
export async function evaluationOf(
  revision: Revision,
  candidates: string[],
  selection: CodeSelection,
  keeper: Keeper,
): Promise<Evaluation> {
  const key = hash([candidates, [...(revision.linked ?? [])], [...(revision.unfollowed ?? [])]]);
  const recent = recentOf(keeper);
  for (const known of recent)
    if (known.key === key && (await premisesHold(known.premises, revision, selection)))
      return known.evaluation;

  const shelf = candidates.length > 0 ? keeper.readings : undefined;
  // Git may give a file on disk other line breaks than its commit has, under the same id.
  const label = shelf ? hash([await buildId(), Boolean(revision.commit), key]) : '';
  const stored = async (): Promise<Reading | undefined> => {
    for await (const bytes of shelf?.under(label) ?? []) {
      const reading = deserialize(bytes) as Reading;
      if (await premisesHold(reading.premises, revision, selection)) return reading;
    }
    return undefined;
  };
  let reading = await stored();
  if (!reading) {
    reading = await readAfresh(revision, candidates, selection);
    await shelf?.add(label, serialize(reading));
  }
  recent.unshift({ ...reading, key });
  recent.splice(KEPT_IN_MEMORY);
  return reading.evaluation;
}
