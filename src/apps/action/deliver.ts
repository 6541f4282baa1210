import { setOutput } from '@actions/core';
import { appendFile, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Review } from '../../model/review.ts';
import { blocks } from '../../model/verdict.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { type Format, render } from '../../report/render.ts';
import { commentText } from '../github/comment-text.ts';
import type { Job } from './job.ts';
import { annotate, say } from './log.ts';
import type { Outcome } from './review-change.ts';

/** GitHub drops a summary of more than 1 MiB. */
const MAX_SUMMARY = 1_000_000;
/** GitHub shows ten annotations of each level for a step. */
const MOST_ANNOTATIONS = 10;

const EXTENSIONS: Record<Format, string> = {
  terminal: 'txt',
  markdown: 'md',
  json: 'json',
  sarif: 'sarif',
  junit: 'xml',
};

function annotateReview(review: Review): void {
  const gaps = review.gaps.map((gap) => ({
    ...gap,
    title: 'Toolshift: incomplete',
    blocking: !review.gapsAccepted,
  }));
  const findings = review.findings
    .filter(({ state, severity }) => state === 'new' && severity !== 'note')
    .map((finding) => ({
      ...finding,
      title: `Toolshift: ${finding.rule}`,
      message: `${finding.message} ${finding.remedy}`,
      blocking: blocks(finding, review),
    }));
  for (const level of ['error', 'warning'] as const) {
    const marks = [...gaps, ...findings].filter(({ blocking }) => blocking === (level === 'error'));
    for (const mark of marks.slice(0, MOST_ANNOTATIONS)) annotate(level, mark.message, mark);
  }
}

function outputsOf({ verdict, findings, toolsets }: Review): Record<string, string | number> {
  const fresh = findings.filter(({ state }) => state === 'new');
  const cases = toolsets.flatMap(({ routing }) => routing).flatMap((run) => run.cases);
  return {
    verdict,
    errors: fresh.filter(({ severity }) => severity === 'error').length,
    warnings: fresh.filter(({ severity }) => severity === 'warning').length,
    notes: fresh.filter(({ severity }) => severity === 'note').length,
    accepted: findings.filter(({ state }) => state === 'accepted').length,
    regressions: cases.filter(({ outcome }) => outcome === 'regressed').length,
    'tools-changed': toolsets.reduce((sum, { changes }) => sum + changes.length, 0),
    'token-delta': toolsets.reduce(
      (sum, { tokens: [first] }) => sum + (first ? first.head - first.base : 0),
      0,
    ),
  };
}

/** All that needs no token: the log, annotations, reports, outputs and the job summary. */
export async function deliver({ review, ...presentation }: Outcome, job: Job | undefined): Promise<void> {
  const format = job?.inputs.format ?? 'terminal';
  const formatted = await render(review, format);
  say(formatted);
  annotateReview(review);

  // A folder of its own, since a job may run Toolshift more than once.
  const folder = await mkdtemp(join(process.env.RUNNER_TEMP || tmpdir(), 'toolshift-report-'));
  const paths = {
    report: join(folder, 'review.json'),
    'formatted-report': join(folder, `review.${EXTENSIONS[format]}`),
  };
  await writeFile(paths.report, await render(review, 'json'));
  await writeFile(paths['formatted-report'], formatted);
  for (const [name, value] of Object.entries({ ...outputsOf(review), ...paths })) setOutput(name, value);

  const summary = job
    ? commentText(job.github, review, presentation, MAX_SUMMARY)
    : renderMarkdown(review, { maxLength: MAX_SUMMARY });
  if (process.env.GITHUB_STEP_SUMMARY) await appendFile(process.env.GITHUB_STEP_SUMMARY, summary);
}
