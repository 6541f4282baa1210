import type { Span } from '../../model/tool.ts';

/** Ways to edit a string where it is written. Each is a guess, which reading the file again proves or refutes. */

/** A stretch of a file's text, and what to put in its place. */
export interface Splice {
  file: string;
  start: number;
  end: number;
  text: string;
}

const CLOSING_QUOTE = /("""|'''|["'`])$/;
/** Spaces and line breaks, real or escaped, which stay at the end. */
const TRAILING_SPACE = /(?:\s|\\[nrt])*$/;
const YAML_FILE = /\.ya?ml$/i;

export function spliced(text: string, { start, end, text: inserted }: Splice): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function escapedFor(quote: string, sentence: string, file: string): string {
  if (quote === '`') return sentence.replaceAll('`', '');
  if (quote === "'" && YAML_FILE.test(file)) return sentence.replaceAll("'", "''");
  return quote ? sentence.replaceAll(quote.charAt(0), `\\${quote.charAt(0)}`) : sentence;
}

/** The text that joins a sentence on, with a full stop first if the description lacks one. */
export function continuation(description: string, sentence: string): string {
  return /[^.!?:。\s]\s*$/.test(description) ? `. ${sentence}` : ` ${sentence}`;
}

export function splicesToAppend(
  fileText: string,
  { file, start, end }: Span,
  value: string,
  sentence: string,
): Splice[] {
  const raw = fileText.slice(start, end);
  const isYaml = YAML_FILE.test(file);
  const quote = isYaml && !/^["']/.test(raw) ? '' : (CLOSING_QUOTE.exec(raw)?.[0] ?? '');
  const body = raw.slice(0, raw.length - quote.length);
  const insertAfter = (part: string): Splice => {
    const kept = part.replace(TRAILING_SPACE, '');
    const at = start + kept.length;
    return { file, start: at, end: at, text: escapedFor(quote, continuation(kept, sentence), file) };
  };
  // Frameworks cut a docstring at its sections, so the sentence goes into the first paragraph.
  const firstParagraph =
    quote.length === 3
      ? /^[\s\S]*?\w[\s\S]*?(?=\r?\n\s*\r?\n|\r?\n\s*(?:Args:|:param))/.exec(body)?.[0]
      : undefined;
  const requoted = {
    file,
    start,
    end: start + raw.trimEnd().length,
    text: JSON.stringify(value.trimEnd() + continuation(value, sentence)),
  };
  return [insertAfter(firstParagraph ?? body), ...(isYaml ? [requoted] : [])];
}

/** What differs between two texts, widened to whole words. */
export function differingWords(from: string, to: string): [string, string] {
  const [before, after] = [from, to].map((text) => text.split(/(?<![\w-])|(?![\w-])/u)) as [
    string[],
    string[],
  ];
  while (before.length > 1 && before[0] === after[0]) [before, after].forEach((words) => words.shift());
  while (before.length > 1 && before.at(-1) === after.at(-1)) [before, after].forEach((words) => words.pop());
  return [before.join(''), after.join('')];
}

/** A text that is joined from several literals has the span of the last, so the ones before are tried too. */
export function splicesToReplace(
  fileText: string,
  { file, start, end }: Span,
  value: string,
  from: string,
  to: string,
): Splice[] {
  const reach = Math.max(0, start - 2 * value.length);
  const asJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const spellings: [string, string][] = [[from, to], [asJson(from), asJson(to)], differingWords(from, to)];
  return spellings.flatMap(([old, text]) => {
    const at = fileText.lastIndexOf(old, end - old.length);
    return old && at >= reach ? [{ file, start: at, end: at + old.length, text }] : [];
  });
}
