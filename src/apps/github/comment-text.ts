import type { Review } from '../../model/review.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import type { GitHub } from './client.ts';

export interface Presentation {
  /** The pull request's head. People know it, and not the test merge that was reviewed. */
  commit?: string;
  fullReportUrl?: string;
  acceptWith?: string;
}

export function repositoryUrl({ serverUrl, repo }: GitHub): string {
  return `${serverUrl}/${repo.owner}/${repo.repo}`;
}

/** The review as GitHub shows it, with links into the reviewed commit, to which its line numbers refer. */
export function commentText(
  github: GitHub,
  review: Review,
  presentation: Presentation,
  maxLength: number,
): string {
  const { fullReportUrl, acceptWith } = presentation;
  const commit = presentation.commit || review.commits.head;
  const link = (file: string, line: number): string => {
    const path = file.split('/').map(encodeURIComponent).join('/');
    return `${repositoryUrl(github)}/blob/${review.commits.head ?? commit}/${path}#L${line}`;
  };
  const named = { ...review, commits: { ...review.commits, head: commit } };
  return renderMarkdown(named, { link, maxLength, fullReportUrl, acceptWith });
}
