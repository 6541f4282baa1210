import { CODE_LIMITS, LimitReached } from '../limits.ts';
import type { Site } from '../tree.ts';
import { GAP, stringOf, text, unknown, type TextValue, type Value } from '../values.ts';

const PYTHON_WORDS = new Map<unknown, string>([
  [true, 'True'],
  [false, 'False'],
  [null, 'None'],
]);

/** The value as it reads inside a string. */
export function asText(value: Value, at: Site): TextValue {
  const python = at.file.language.emptyIsFalse;
  switch (value.kind) {
    case 'text':
      return value;
    case 'scalar':
      return text((python ? PYTHON_WORDS.get(value.value) : undefined) ?? String(value.value));
    case 'unknown':
      return text(GAP, [], [value]);
    case 'choice': {
      const first = asText(value.options[0], at);
      return text(first.text, first.pieces, [value]);
    }
    case 'list': {
      const quoted = (item: Value): Value =>
        python && stringOf(item) !== undefined ? text(`'${stringOf(item)}'`) : item;
      const items = joined(value.items.map(quoted), at, python ? ', ' : ',');
      return python ? reworded(items, `[${items.text}]`) : items;
    }
    default:
      return text(GAP, [], [unknown(at, { args: [value] })]);
  }
}

export function joined(values: readonly Value[], at: Site, separator: string = ''): TextValue {
  const parts = values.map((value) => asText(value, at));
  const length = parts.reduce((sum, part) => sum + part.text.length + separator.length, 0);
  if (length > CODE_LIMITS.textCharacters) throw new LimitReached();
  return text(
    parts.map((part) => part.text).join(separator),
    [...new Set(parts.flatMap((part) => part.pieces).toReversed())].toReversed(),
    [...new Set(parts.flatMap((part) => part.gaps))],
  );
}

/** Other words from the same literals, as after trimming. */
export function reworded(source: TextValue, content: string): TextValue {
  if (content.length > CODE_LIMITS.textCharacters) throw new LimitReached();
  return text(content, source.pieces, source.gaps);
}

/** Fills each match of `placeholder` in a format string. The format stays the text's last literal. */
export function formatted(
  format: TextValue,
  placeholder: RegExp,
  fill: (match: RegExpExecArray) => Value,
  at: Site,
): TextValue {
  const parts: Value[] = [];
  let from = 0;
  for (const match of format.text.matchAll(placeholder)) {
    parts.push(text(format.text.slice(from, match.index)), fill(match));
    from = match.index + match[0].length;
  }
  return joined([...parts, reworded(format, format.text.slice(from))], at);
}

/** `%s` and its kin, as Python and Go write them. */
export function printf(format: TextValue, args: readonly Value[], at: Site): TextValue {
  let next = 0;
  const fill = ([whole, position, verb]: RegExpExecArray): Value => {
    if (whole === '%%') return text('%');
    if (position) next = Number(position) - 1;
    const value = args[next++];
    if (!value || !verb) return unknown(at);
    return verb === 'q' && value.kind === 'text' ? reworded(value, JSON.stringify(value.text)) : value;
  };
  return formatted(format, /%%|%(?:\[(\d+)\])?(?:([sdvqtg])|[-+#\d.]*[a-zA-Z])/g, fill, at);
}

/** Without the indentation that all lines share, from line `from` on. */
export function dedent(content: string, from: number = 0): string {
  const lines = content.split('\n');
  const margin = lines
    .slice(from)
    .filter((line) => line.trim() !== '')
    .reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Infinity);
  return lines.map((line, index) => (index < from ? line : line.trim() ? line.slice(margin) : '')).join('\n');
}

/** As Python's `inspect.cleandoc`. */
export function cleandoc(content: string): string {
  return dedent(content, 1).trim();
}
