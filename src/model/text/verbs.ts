import { nameWords } from './words.ts';

/** What a tool does to its subject. `act` is an effect outside the data that cannot be taken back. */
export type Action = 'read' | 'create' | 'update' | 'delete' | 'act';

const VERBS: Record<Action, string> = {
  read: 'get list search find read fetch show describe view lookup retrieve count inspect browse',
  create: 'create add insert upload append',
  update:
    'update edit modify set write upsert rename move assign save replace patch put enable disable merge',
  delete: 'delete remove drop destroy purge erase wipe truncate revoke terminate cancel',
  act: 'send publish pay charge refund transfer deploy',
};

const ACTIONS = new Map(
  (['read', 'create', 'update', 'delete', 'act'] as const).flatMap((action) =>
    VERBS[action].split(/\s+/).map((verb) => [verb, action] as const),
  ),
);

/** The verb in a name: the first one, so that `get_deploy_log` reads and `jira_delete_issue` deletes. */
export function verbOf(name: string): { verb: string; action: Action } | undefined {
  return nameWords(name).flatMap((verb) => {
    const action = ACTIONS.get(verb);
    return action ? [{ verb, action }] : [];
  })[0];
}
