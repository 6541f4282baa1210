import type { Revision } from '../../../../host/revision/types.ts';
import { mapInTurn } from '../../../../model/collections.ts';
import { cached } from '../../../../model/memo.ts';
import { hash } from '../../../../model/text/hash.ts';
import type { CodeSelection, Standing } from '../files.ts';
import { languageOf } from '../languages/index.ts';
import { readSourceText } from '../project.ts';
import { factNamed } from './facts.ts';
import { isListed, namesIn, type RecordedRevision, type Uses } from './recorded.ts';

interface Learnt {
  fact: string;
  about: string[];
  answers: string;
}

/** What must be true of a revision for a reading to be its reading. It is plain data, so it can be stored. */
export interface Premises extends Pick<Uses, 'listings' | 'names' | 'searches'> {
  /** The files of the revision that was read. */
  files: Map<string, string>;
  contents: Set<string>;
  /** Joined, since there are many and they are seldom needed. */
  lookedFor: string;
  learnt: Map<string, Learnt[]>;
  /** What the selection answered for each path that it was asked about. */
  included: Map<string, Standing>;
}

/** No path or name holds it. */
const SEPARATOR = '\0';
/** Past this many edited files, checking them is not worth trying. */
const MAX_FILES_TO_CHECK = 500;

export function premisesOf({ uses, unrecorded }: RecordedRevision, included: Premises['included']): Premises {
  const { contents, listings, names, searches } = uses;
  // Most files are asked the same, and a list that they share is stored once.
  const lists = new Map<string, string[]>();
  const learnt = [...uses.learnt]
    .filter(([path]) => !contents.has(path))
    .map(([path, facts]): [string, Learnt[]] => [
      path,
      Array.from(facts, ([fact, answers]) => ({
        fact,
        about: cached(lists, [...answers.keys()].join(SEPARATOR), () => [...answers.keys()]),
        answers: hash([...answers.values()]),
      })),
    ]);
  return {
    files: new Map(unrecorded.files),
    contents,
    lookedFor: ['', ...uses.lookedFor, ''].join(SEPARATOR),
    learnt: new Map(learnt),
    listings,
    names,
    searches,
    included,
  };
}

async function hasSameFacts(path: string, learnt: readonly Learnt[], revision: Revision): Promise<boolean> {
  const [text, language] = [await readSourceText(revision, path), languageOf(path)];
  if (typeof text !== 'string') return false;
  return learnt.every(({ fact, about, answers }) => {
    const asked = factNamed(fact);
    return asked && language && hash(about.map((one) => asked.of(text, language, one))) === answers;
  });
}

/** Whether reading this revision would take the same steps, and so give the same result. */
export async function premisesHold(
  premises: Premises,
  revision: Revision,
  selection: CodeSelection,
): Promise<boolean> {
  const { files, contents, lookedFor, learnt, listings, names, searches, included } = premises;
  const changed = [...new Set([...files.keys(), ...revision.files.keys()])].filter(
    (path) => files.get(path) !== revision.files.get(path),
  );
  const wasNoticed = (path: string): boolean =>
    learnt.has(path) ||
    lookedFor.includes(SEPARATOR + path + SEPARATOR) ||
    namesIn(path).some((name) => names.has(name)) ||
    listings.some((listing) => isListed(path, listing));
  const breaks = (path: string): boolean =>
    contents.has(path) || (files.has(path) !== revision.files.has(path) && wasNoticed(path));
  const edited = changed.filter((path) => learnt.has(path));
  if (edited.length > MAX_FILES_TO_CHECK || changed.some(breaks)) return false;
  if ([...included].some(([path, answer]) => selection(path) !== answer)) return false;

  const facts = await Promise.all(edited.map((path) => hasSameFacts(path, learnt.get(path) ?? [], revision)));
  if (facts.includes(false)) return false;
  const found = await mapInTurn(changed.length > 0 ? searches : [], async (search) => {
    return hash(await revision.search(search.words, search.extensions)) === hash(search.found);
  });
  return !found.includes(false);
}
