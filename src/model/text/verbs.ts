import { nameWords } from './words.ts';

/** What a tool does to its subject. `act` is an effect outside the data that cannot be taken back. */
export type Action = 'read' | 'create' | 'update' | 'delete' | 'act';

/** An action, or a special case of one: to `search` is to read, and to `erase` is to delete for good. */
export type VerbMeaning = Action | 'search' | 'erase' | 'other';

/** Every verb that Toolshift knows, by what it does. */
const VERBS: Record<VerbMeaning, string> = {
  search: 'browse discover enumerate filter find grep list locate look lookup query search',
  read: 'check count describe display fetch get inspect read retrieve return show view',
  create: 'add append create insert make new post upload',
  update: `assign change disable edit enable merge modify move patch put rename replace save set update upsert
    write`,
  delete: 'cancel clear remove revoke',
  erase: 'delete destroy drop erase purge terminate truncate wipe',
  act: 'charge deploy pay publish refund send transfer',
  other: `analyze answer apply approve archive book build calculate call capture click close compare compute
    configure connect convert copy dismiss download estimate evaluate execute explain export extract fill fork
    generate give import invite issue launch load lock manage mark navigate open pause perform place play print
    provide pull push recognize record register reopen reply report request reserve reset resolve restart restore
    run scan schedule select share start stop store submit subscribe summarize switch sync take tell test track
    translate trigger turn validate verify wait watch`,
};

export type VerbUse = 'names' | 'overlap' | 'guidance';

/** The verbs that each use of the table goes without. */
const LEFT_OUT: Record<VerbUse, string> = {
  // A finding can rest on the verb in a name, so that use is the most cautious. Several of these are as often
  // nouns or adjectives (`query_update`, `post_delete`, `new_user_list`), and would hide the real verb.
  names: `change check clear discover display enumerate filter grep locate look make new post query return`,
  // The overlap weights were fitted with these as unknown verbs. Counting one would move scores.
  overlap: 'assign count disable enable merge move purge put revoke terminate truncate upsert wipe',
  // A suggested sentence reads "To VERB …" for a known verb. In a sentence, these are no verbs.
  guidance: 'lookup new',
};

/** The verbs that count for one use, each with what it does. */
export function verbsFor(use: VerbUse): Map<string, VerbMeaning> {
  const leftOut = new Set(LEFT_OUT[use].split(/\s+/));
  const all = Object.entries(VERBS).flatMap(([meaning, verbs]) =>
    verbs.split(/\s+/).map((verb) => [verb, meaning as VerbMeaning] as const),
  );
  return new Map(all.filter(([verb]) => !leftOut.has(verb)));
}

const NAME_VERBS = verbsFor('names');

export interface NameVerb {
  verb: string;
  action: Action;
  /** What it deletes is gone for good. */
  erases: boolean;
}

/** `fetch` for "fetches", as a description opens. */
export function plainForm(verb: string): string {
  return verb.replace(/(?<=ch)es$|s$/, '');
}

/** The verb in a name: the first one, so that `get_deploy_log` reads and `jira_delete_issue` deletes. */
export function verbOf(name: string): NameVerb | undefined {
  for (const verb of nameWords(name)) {
    const meaning = NAME_VERBS.get(verb);
    if (meaning === undefined || meaning === 'other') continue;
    const action = meaning === 'search' ? 'read' : meaning === 'erase' ? 'delete' : meaning;
    return { verb, action, erases: meaning === 'erase' };
  }
  return undefined;
}
