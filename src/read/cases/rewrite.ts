import type { Case } from '../../model/case.ts';
import { InputError } from '../../model/errors.ts';
import { canonical } from '../../model/text/hash.ts';
import { formatOf, parseCases } from './parse.ts';

const PLAIN_IN_YAML = /^(?!(?:true|false|null|yes|no|on|off)$)[a-z_][\w.-]*$/i;

function yamlValue(old: string, indent: string, newline: string, names: readonly string[]): string {
  const quote = /^["']/.exec(old)?.[0] ?? '';
  const words = names.map((name) =>
    PLAIN_IN_YAML.test(name) ? `${quote}${name}${quote}` : JSON.stringify(name),
  );
  if (old.startsWith('- ')) return words.map((word) => `- ${word}`).join(newline + indent);
  return words.length > 1 ? `[${words.join(', ')}]` : words.join('');
}

/** Where the expectation is written. A table's cell has no span, and is looked for in its row. */
function rangeOf({ expectSpan, expect, line }: Case, text: string): [number, number] | undefined {
  if (expectSpan)
    return [
      expectSpan.start,
      expectSpan.start + text.slice(expectSpan.start, expectSpan.end).trimEnd().length,
    ];
  const lines = text.split(/(?<=\n)/);
  const old = expect[0] ?? 'none';
  const column = lines[line - 1]?.toLowerCase().lastIndexOf(old.toLowerCase()) ?? -1;
  const start = lines.slice(0, line - 1).join('').length + column;
  return column < 0 ? undefined : [start, start + old.length];
}

function withNames(routingCase: Case, expect: readonly string[], text: string): string | undefined {
  const range = rangeOf(routingCase, text);
  if (!range) return undefined;
  const [start, end] = range;
  const old = text.slice(start, end);
  const names = expect.length > 0 ? expect : ['none'];
  let value = names.join(' | ');
  if (/\.ya?ml$/i.test(routingCase.file)) {
    // Comments inside a list of names would be lost with it.
    if (old.includes('#')) return undefined;
    const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
    value =
      (text.charAt(start - 1) === ':' ? ' ' : '') +
      yamlValue(old, indent, text.includes('\r\n') ? '\r\n' : '\n', names);
  } else if (formatOf(routingCase.file) === 'structured') {
    value = JSON.stringify(names.length > 1 || old.startsWith('[') ? names : names[0]);
  }
  return text.slice(0, start) + value + text.slice(end);
}

async function casesWithoutPositions(
  file: string,
  text: string,
): Promise<Omit<Case, 'line' | 'expectSpan'>[]> {
  const { cases } = await parseCases(file, text);
  return cases.map(({ line: _line, expectSpan: _span, ...rest }) => rest);
}

/**
 * The file with the case at `index` expecting something else, and every other byte as it was.
 * Undefined when reading the result back does not give exactly that.
 */
export async function withExpectation(
  file: string,
  text: string,
  index: number,
  expect: string[],
): Promise<string | undefined> {
  const routingCase = (await parseCases(file, text)).cases[index];
  const edited = routingCase && withNames(routingCase, expect, text);
  if (edited === undefined) return undefined;
  const wanted = (await casesWithoutPositions(file, text)).map((each, at) =>
    at === index ? { ...each, expect } : each,
  );
  const got = await casesWithoutPositions(file, edited).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return [];
  });
  return canonical(got) === canonical(wanted) ? edited : undefined;
}
