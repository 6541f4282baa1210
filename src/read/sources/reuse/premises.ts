import { hasExtension } from '../../../host/revision/search.ts';
import type { Revision } from '../../../host/revision/types.ts';
import { cached } from '../../../model/memo.ts';
import { hash } from '../../../model/text/hash.ts';
import { languageOf } from '../code/languages/index.ts';
import { readSourceText } from '../code/project.ts';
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
  included: Map<string, unknown>;
}

/** No path or name holds it. */
const SEPARATOR = '\0';
/** Past this many changed files, checking them is not worth trying. */
const MAX_FILES_TO_CHECK = 2_000;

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

/** Whether a file that changed still gives the same facts, and is found by the same searches. */
async function answersAlike(
  path: string,
  { learnt, searches }: Premises,
  revision: Revision,
): Promise<boolean> {
  const covering = searches.filter(({ extensions }) => hasExtension(path, extensions));
  if (covering.length === 0 && !learnt.has(path)) return true;
  const text = revision.files.has(path) ? await readSourceText(revision, path) : '';
  if (typeof text !== 'string') return false;
  const language = languageOf(path);
  const isSameFact = ({ fact, about, answers }: Learnt): boolean => {
    const asked = factNamed(fact);
    return !!asked && !!language && hash(about.map((one) => asked.of(text, language, one))) === answers;
  };
  return (
    covering.every(
      ({ words, found }) => words.some((word) => text.includes(word)) === found.includes(path),
    ) && (learnt.get(path) ?? []).every(isSameFact)
  );
}

/** Whether reading this revision would take the same steps, and so give the same result. */
export async function premisesHold(
  premises: Premises,
  revision: Revision,
  selection: (path: string) => unknown,
): Promise<boolean> {
  const { files, contents, lookedFor, learnt, listings, names, included } = premises;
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
  if (changed.length > MAX_FILES_TO_CHECK || changed.some(breaks)) return false;
  if ([...included].some(([path, answer]) => selection(path) !== answer)) return false;
  return !(await Promise.all(changed.map((path) => answersAlike(path, premises, revision)))).includes(false);
}
