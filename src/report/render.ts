import type { Review } from '../model/review.ts';
import { renderJson } from './json.ts';
import { findingsJunit } from './junit.ts';
import { renderMarkdown } from './markdown.ts';
import { publishedReview } from './published.ts';
import { renderTerminal } from './terminal.ts';
import type { Terminal } from './write-terminal.ts';

export const FORMATS = ['terminal', 'markdown', 'json', 'sarif', 'junit'] as const;
export type Format = (typeof FORMATS)[number];

export async function render(
  review: Review,
  format: Format,
  terminal: Terminal = { color: false },
): Promise<string> {
  switch (format) {
    case 'terminal':
      return renderTerminal(review, terminal);
    case 'markdown':
      return renderMarkdown(review);
    case 'json':
      return renderJson(publishedReview(review));
    case 'junit':
      return findingsJunit(review);
    case 'sarif':
      return (await import('./sarif.ts')).renderSarif(review);
  }
}
