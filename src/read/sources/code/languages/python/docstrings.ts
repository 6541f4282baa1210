import { cleandoc } from '../../evaluator/texts.ts';

export interface Docstring {
  /** The text before the first section. */
  summary: string;
  params: Map<string, string>;
  returns?: string;
}

const PARAMS_TITLE = /^(Args|Arguments|Params|Parameters|Keyword Arg(ument)?s|Other Parameters)$/i;
const RETURNS_TITLE = /^Returns?$/i;

interface DocstringSection {
  title: string;
  lines: string[];
}

function indent(line: string): number {
  return line.length - line.trimStart().length;
}

const SPHINX_FIELD = /^:(param|returns?|raises?)\b/;
const NUMPY_UNDERLINE = /^-{3,}\s*$/;
const GOOGLE_TITLE = /^(\w[\w -]*):\s*$/;
/** `name (type): description`. */
const GOOGLE_PARAM = /^\**(\w+)\s*(?:\(.*?\))?\s*:(.*)$/;
const NUMPY_PARAM = /^\**(\w+)/;

/** Reads the Google, NumPy and Sphinx styles. */
export function parseDocstring(content: string): Docstring {
  const lines = cleandoc(content).split('\n');
  if (lines.some((line) => SPHINX_FIELD.test(line))) return sphinx(lines);
  const numpy = lines.some(
    (line, index) =>
      NUMPY_UNDERLINE.test(line) &&
      (PARAMS_TITLE.test(lines[index - 1] ?? '') || RETURNS_TITLE.test(lines[index - 1] ?? '')),
  );
  const sections: DocstringSection[] = [{ title: '', lines: [] }];
  lines.forEach((line, index) => {
    const next = lines[index + 1] ?? '';
    const current = sections.at(-1) as DocstringSection;
    const title = numpy
      ? NUMPY_UNDERLINE.test(next) && line.trim()
      : indent(next) > 0 && next.trim() && GOOGLE_TITLE.exec(line)?.[1];
    const isApart = numpy || !lines[index - 1]?.trim() || PARAMS_TITLE.test(title || '');
    if (title && isApart) sections.push({ title, lines: [] });
    else if (!numpy && current.title && line.trim() && indent(line) === 0)
      sections.push({ title: '', lines: [line] });
    else if (!numpy || !NUMPY_UNDERLINE.test(line)) current.lines.push(line);
  });
  const params = sections
    .filter(({ title }) => PARAMS_TITLE.test(title))
    .flatMap((section) => items(section.lines));
  const returns = sections.find(({ title }) => RETURNS_TITLE.test(title));
  return {
    summary: sections[0]?.lines.join('\n').trim() ?? '',
    params: new Map(
      params.flatMap(([head = '', ...more]) => {
        const [, name, first = ''] = (numpy ? NUMPY_PARAM : GOOGLE_PARAM).exec(head) ?? [];
        return name ? [[name, [first.trim(), ...more].join('\n').trim()] as const] : [];
      }),
    ),
    returns:
      returns &&
      items(returns.lines)
        .flatMap((item) => item.slice(numpy ? 1 : 0))
        .join('\n')
        .trim(),
  };
}

/** Each item's lines. A line that is indented further continues the item above it. */
function items(lines: string[]): string[][] {
  const margin = indent(lines.find((line) => line.trim()) ?? '');
  const found: string[][] = [];
  for (const line of lines) {
    if (line.trim() && indent(line) <= margin) found.push([line.trim()]);
    else found.at(-1)?.push(line.trim());
  }
  return found;
}

/** `:param type name: description`. */
const SPHINX_PARAM = /^:param (?:[^:]* )?(\w+):(.*)$/;

function sphinx(lines: string[]): Docstring {
  const start = lines.findIndex((line) => /^:\w+/.test(line));
  const fields = items(lines.slice(start)).map((item) => item.join(' ').trim());
  const params = fields.flatMap((field) => {
    const [, name, description = ''] = SPHINX_PARAM.exec(field) ?? [];
    return name ? [[name, description.trim()] as const] : [];
  });
  const returns = fields.find((field) => /^:returns?:/.test(field))?.replace(/^:\w+:\s*/, '');
  return { summary: lines.slice(0, start).join('\n').trim(), params: new Map(params), returns };
}
