import { setTimeout as sleep } from 'node:timers/promises';
import { clipped } from '../../model/text/phrases.ts';
import { withGrant } from './acceptance.ts';
import type { GitHub } from './client.ts';
import { backoff } from './retry.ts';
import type { CommentState } from './state.ts';
import { restated, type StickyComment, writeSticky } from './sticky.ts';

export type CommentCommand = { name: 'accept'; reason: string } | { name: 'rerun' };

/** A command, with who gave it and when. */
export type IssuedCommand = CommentCommand & { by: string; at: string; run: number };

const UNDER_WAY = new Set(['queued', 'in_progress', 'pending']);
/** About ten minutes. */
const MOST_POLLS = 44;

/** Only a comment's first words count, so a quotation or a mention in passing commands nothing. */
export function parseCommand(body: string): CommentCommand | undefined {
  const [, name, reason = ''] = /^\s*\/toolshift[ \t]+(accept|rerun)(?:[\s:]+([^]*))?$/i.exec(body) ?? [];
  if (name === undefined) return undefined;
  return name.toLowerCase() === 'rerun'
    ? { name: 'rerun' }
    : { name: 'accept', reason: clipped(reason, 200) };
}

/** The comment now describes a push that came after the order, so its giver has not seen these findings. */
function isOvertaken(order: IssuedCommand, { state, updatedAt }: StickyComment): boolean {
  return (state.run ?? 0) > order.run && Date.parse(updatedAt) >= Date.parse(order.at);
}

function carriedOut(order: IssuedCommand, sticky: StickyComment): CommentState | undefined {
  const { state } = sticky;
  if (order.name === 'rerun') return { ...state, fresh: true };
  if (isOvertaken(order, sticky)) return undefined;
  return withGrant(state, { by: order.by, reason: order.reason || 'no reason given', via: 'comment' }, state);
}

/** Writes the order into one job's comment, for that job's next run. Gives the new state, unless it was refused. */
export async function record(
  github: GitHub,
  number: number,
  key: string,
  order: IssuedCommand,
): Promise<CommentState | undefined> {
  let state: CommentState | undefined;
  await writeSticky({ github, number, key }, (current) => {
    state = current && carriedOut(order, current);
    return current && state && restated(current, state);
  });
  return state;
}

/** GitHub will not start a run again until all its jobs have ended. */
async function untilEnded({ api, repo }: GitHub, run: number): Promise<void> {
  for (let poll = 1; poll <= MOST_POLLS; poll++) {
    const reply = await api.rest.actions.getWorkflowRun({ ...repo, run_id: run }).catch(() => undefined);
    if (!UNDER_WAY.has(reply?.data.status ?? '')) return;
    await sleep(Math.min(backoff(poll), 15_000));
  }
}

/** A run that a comment started does not satisfy a required check. The pull request's own run does. */
export async function rerun(github: GitHub, run: number): Promise<void> {
  await untilEnded(github, run);
  await github.api.rest.actions.reRunWorkflow({ ...github.repo, run_id: run, request: { repeatable: true } });
}
