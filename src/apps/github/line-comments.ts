import { setTimeout as sleep } from 'node:timers/promises';
import type { Review } from '../../model/review.ts';
import { counted } from '../../model/text/phrases.ts';
import type { History } from './history.ts';
import { findingsForLines, type LineComment, lineCommentsOf } from './line-places.ts';
import { lineCommentBody, markedFindings } from './line-text.ts';
import { backoff, isTransient, MAX_ATTEMPTS, statusOf } from './retry.ts';
import type { CommentThread } from './sticky.ts';

interface LineCommentContext {
  /** The pull request's head. */
  commit: string;
  history: History;
  /** This job has not commented on the pull request before. */
  first: boolean;
}

interface PostedComment {
  id: number;
  fingerprints: string[];
  answered: boolean;
}

const MAX_COMMENTS = 10;

async function findPosted({
  github: { api, repo, authors },
  number,
  key,
}: CommentThread): Promise<PostedComment[]> {
  const comments = await api.paginate(api.rest.pulls.listReviewComments, {
    ...repo,
    pull_number: number,
    per_page: 100,
  });
  const answered = new Set(comments.map((comment) => comment.in_reply_to_id));
  const posted: PostedComment[] = [];
  for (const { id, body, user } of comments) {
    const fingerprints = markedFindings(body, key);
    if (fingerprints.length > 0 && (await authors.includes(user?.login))) {
      posted.push({ id, fingerprints, answered: answered.has(id) });
    }
  }
  return posted;
}

/** Deletes a comment whose findings are gone or are covered by an older comment, unless it has a reply. */
async function deleteObsolete(
  { github: { api, repo } }: CommentThread,
  posted: PostedComment[],
  review: Review,
): Promise<void> {
  const open = new Set(
    review.findings.filter(({ state }) => state === 'new').map(({ fingerprint }) => fingerprint),
  );
  for (const { id, fingerprints, answered } of posted) {
    const needed = fingerprints.filter((fingerprint) => open.delete(fingerprint)).length > 0;
    if (needed || answered) continue;
    await api.rest.pulls.deleteReviewComment({ ...repo, comment_id: id }).catch((error) => {
      if (statusOf(error) !== 404) throw error;
    });
  }
}

async function planComments(
  { github: { api, repo }, number }: CommentThread,
  review: Review,
  context: LineCommentContext,
): Promise<LineComment[]> {
  const files = await api.paginate(api.rest.pulls.listFiles, { ...repo, pull_number: number, per_page: 100 });
  const patches = new Map(files.map(({ filename, patch = '' }) => [filename, patch]));
  const { history, commit } = context;
  const [reviewed, head] = await Promise.all([
    history.revision(review.commits.head ?? commit),
    history.revision(commit),
  ]);
  return lineCommentsOf(review, { patches, reviewed, head });
}

function unposted(planned: LineComment[], posted: PostedComment[]): LineComment[] {
  const known = new Set(posted.flatMap(({ fingerprints }) => fingerprints));
  return planned
    .map((comment) => ({
      ...comment,
      findings: comment.findings.filter(({ fingerprint }) => !known.has(fingerprint)),
    }))
    .filter(({ findings }) => findings.length > 0);
}

async function postReview(
  { github: { api, repo }, number, key }: CommentThread,
  commit: string,
  planned: LineComment[],
): Promise<void> {
  const total = planned.reduce((sum, { findings }) => sum + findings.length, 0);
  await api.rest.pulls.createReview({
    ...repo,
    pull_number: number,
    commit_id: commit,
    // The check is the gate. A request for changes would still block after the finding is fixed.
    event: 'COMMENT',
    body: `Toolshift marked ${counted(total, 'finding')} on ${commit.slice(0, 7)}. Its main comment has the current verdict.`,
    comments: planned.map(({ file, line, endLine, findings, fix }) => ({
      path: file,
      ...(endLine > line && { start_line: line, start_side: 'RIGHT' }),
      line: endLine,
      side: 'RIGHT',
      body: lineCommentBody(key, findings, fix),
    })),
  });
}

/** Posts new findings on their lines, in one review, and deletes the comments that are no longer needed. */
export async function syncLineComments(
  thread: CommentThread,
  review: Review,
  context: LineCommentContext,
): Promise<void> {
  const wanted = findingsForLines(review);
  if (context.first && wanted.length === 0) return;
  let posted = await findPosted(thread);
  // After an incomplete review, a finding that is missing may only have gone unchecked.
  if (review.gaps.length === 0) await deleteObsolete(thread, posted, review);
  const known = new Set(posted.flatMap(({ fingerprints }) => fingerprints));
  if (wanted.every(({ fingerprint }) => known.has(fingerprint))) return;

  // Capped before those already posted are dropped, or each rerun would post ten more.
  const planned = (await planComments(thread, review, context)).slice(0, MAX_COMMENTS);
  for (let attempt = 1; unposted(planned, posted).length > 0; attempt++) {
    try {
      return await postReview(thread, context.commit, unposted(planned, posted));
    } catch (error) {
      if (!isTransient(error) || attempt === MAX_ATTEMPTS) throw error;
      await sleep(backoff(attempt));
      posted = await findPosted(thread);
    }
  }
}
