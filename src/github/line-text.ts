import { prose } from '../report/escape.ts';
import type { Finding, Fix } from '../review/types.ts';
import { clipped, counted, signed } from '../text/phrases.ts';

const MOST_SHOWN = 5;
const MOST_MARKED = 500;
const MAX_SUGGESTION = 10_000;

/** Only the very start of a body counts, where no text from the pull request can be. */
const MARKER = /^<!-- toolshift:([\w-]+) findings ([\w,]+) -->/;

/** The findings that a comment of the job `key` stands for. */
export function markedFindings(body: string, key: string): string[] {
  const [, job, fingerprints = ''] = MARKER.exec(body) ?? [];
  return job === key ? fingerprints.split(',') : [];
}

function sentences(text: string): string {
  return prose(clipped(text, 600));
}

function suggestion({ after, summary, tested, tokens }: Fix): string[] {
  const longest = (after.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const result = `${counted(tested.cases, 'case')} rerun, ${tested.repaired} repaired, ${tested.broken} broken`;
  return [
    sentences(`${summary} Tested with \`${tested.router}\`: ${result}, ${signed(tokens)} tokens a request.`),
    `${fence}suggestion\n${after.replaceAll('\r\n', '\n').replace(/\n$/, '')}\n${fence}`,
  ];
}

/** One comment for the findings that share a place. */
export function lineCommentBody(key: string, findings: readonly Finding[], fix?: Fix): string {
  const marked = findings.slice(0, MOST_MARKED).map(({ fingerprint }) => fingerprint);
  const shown = findings.slice(0, MOST_SHOWN);
  const more = findings.length - shown.length;
  const paragraphs = [
    ...shown.map(({ rule, message }) => `**${rule}**: ${sentences(message)}`),
    ...(more > 0 ? [`And ${more} more, in Toolshift's main comment.`] : []),
    ...(fix && fix.after.length <= MAX_SUGGESTION
      ? suggestion(fix)
      : new Set(shown.map(({ remedy }) => sentences(remedy)))),
  ];
  return `<!-- toolshift:${key} findings ${marked.join(',')} -->\n${paragraphs.join('\n\n')}\n`;
}
