import { terms } from '../../model/text/words.ts';
import type { ToolWording } from './tool-wording.ts';

const VERBS = {
  search: 'search find list query lookup look browse discover grep enumerate filter locate',
  read: 'get read fetch retrieve show view describe inspect display return check',
  create: 'create add insert new make post append upload',
  update: 'update edit modify change set write replace rename patch save',
  delete: 'delete remove drop clear erase destroy cancel',
};

type Action = keyof typeof VERBS;

const ACTIONS = new Map(
  Object.entries(VERBS).flatMap(([action, verbs]) =>
    terms(verbs).map((verb) => [verb, action as Action] as const),
  ),
);
const KIN: Record<Action, Action | undefined> = {
  search: 'read',
  read: 'search',
  create: 'update',
  update: 'create',
  delete: undefined,
};
const OBJECT_END = /\s(?:for|in|from|by|to|with|on|using|across|at|that|which)\s|[,.:;(]/;

/** What a tool does, and to what. */
export interface Job {
  /** Undefined for a verb that is not one of the usual ones. */
  action: Action | undefined;
  /** The words of the name, without its verb. */
  nouns: string[];
  /** Those, and the object of the description's first verb. */
  subject: Set<string>;
}

export function jobOf({ terms: { name }, sentences: [opening = ''] }: ToolWording): Job {
  const phrase = terms(opening.replace(/^(\w+) for\b/, '$1').split(OBJECT_END)[0] ?? '');
  const verb = [...name, ...phrase.slice(0, 1)].find((term) => ACTIONS.has(term));
  const nouns = name.filter((term) => term !== verb);
  return { action: ACTIONS.get(verb ?? ''), nouns, subject: new Set([...nouns, ...phrase.slice(1)]) };
}

/** 1 for the same action, and 0 for actions that a model hardly ever mixes up, such as reading and deleting. */
export function actionLikeness({ action: a }: Job, { action: b }: Job): number {
  if (a === undefined || b === undefined) return 0.5;
  return a === b ? 1 : KIN[a] === b ? 0.5 : 0;
}

/** How much of what one tool's name is about, the other is about too. */
export function subjectLikeness(a: Job, b: Job, rarity: (term: string) => number): number {
  const weight = (nouns: readonly string[]): number => nouns.reduce((sum, noun) => sum + rarity(noun), 0);
  const covered = ({ nouns }: Job, { subject }: Job): number =>
    weight(nouns.filter((noun) => subject.has(noun))) / (weight(nouns) || 1);
  return Math.max(covered(a, b), covered(b, a));
}
