import { deflateRawSync, inflateRawSync } from 'node:zlib';
import * as z from 'zod';

const grant = z.object({
  by: z.string(),
  reason: z.string(),
  via: z.enum(['comment', 'label']),
  fingerprints: z.array(z.string()),
  /** The one commit that may pass although its review is incomplete. */
  incomplete: z.string().optional(),
});

const schema = z.object({
  /** The pull request's head that the comment describes. */
  commit: z.string().default(''),
  /** The pull request's own workflow run, which a command starts again. */
  run: z.number().optional(),
  /** What the comment shows and no one has accepted. */
  open: z.array(z.string()).default([]),
  incomplete: z.boolean().default(false),
  grants: z.array(grant).default([]),
  /** The last addition of the label that has been acted on. */
  labelEvent: z.number().optional(),
  /** `/toolshift rerun` is waiting for a run. */
  fresh: z.boolean().optional(),
  /** The comment explains a failure in the merge queue. */
  queue: z.boolean().optional(),
});

/** What one run leaves in its comment for the next. */
export type CommentState = z.output<typeof schema>;
export type Grant = z.output<typeof grant>;

export const EMPTY_STATE: CommentState = schema.parse({});

/** About 2,400 fingerprints. The rest of the comment's room is for the review. */
const MAX_LENGTH = 30_000;
const SHARE_KEPT_WHEN_SHRINKING = 0.9;

/** Forgets open findings before accepted ones. What is forgotten is not accepted, so it can only block. */
function shrunk(state: CommentState): CommentState {
  const shortened = (list: string[]): string[] =>
    list.slice(0, Math.floor(list.length * SHARE_KEPT_WHEN_SHRINKING));
  if (state.open.length > 0) return { ...state, open: shortened(state.open) };
  const [oldest, ...newer] = state.grants;
  const kept = oldest?.fingerprints.length
    ? [{ ...oldest, fingerprints: shortened(oldest.fingerprints) }]
    : [];
  return { ...state, grants: [...kept, ...newer] };
}

/** Base64, so that no reason or name can end the HTML comment that holds it. */
export function encodeState(state: CommentState): string {
  const text = deflateRawSync(JSON.stringify(schema.parse(state))).toString('base64');
  return text.length <= MAX_LENGTH ? text : encodeState(shrunk(state));
}

/** A state that someone has damaged accepts nothing. */
export function decodeState(text: string): CommentState {
  try {
    return schema.parse(JSON.parse(inflateRawSync(Buffer.from(text, 'base64')).toString()));
  } catch {
    return EMPTY_STATE;
  }
}
