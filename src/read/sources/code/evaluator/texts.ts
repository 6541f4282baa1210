import type { ListFormat } from '../languages/types.ts';
import { CODE_LIMITS, LimitReached } from '../limits.ts';
import type { Site } from '../tree.ts';
import { GAP, stringOf, text, unknown, type TextValue, type Value } from '../values.ts';

const BARE_LIST: ListFormat = { open: '', separator: ',', close: '' };

/** The value as it reads inside a string. */
export function asText(value: Value, at: Site): TextValue {
  const { scalarWords, listFormat = BARE_LIST } = at.file.language.semantics;
  switch (value.kind) {
    case 'text':
      return value;
    case 'scalar':
      return text(scalarWords?.get(value.value) ?? String(value.value));
    case 'unknown':
      return text(GAP, [], [value]);
    case 'choice': {
      const first = asText(value.options[0], at);
      return text(first.text, first.pieces, [value]);
    }
    case 'list': {
      const { open, separator, close, quote } = listFormat;
      const quoted = (item: Value): Value =>
        quote && stringOf(item) !== undefined ? text(`${quote}${stringOf(item)}${quote}`) : item;
      const items = joined(value.items.map(quoted), at, separator);
      return reworded(items, open + items.text + close);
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

/** The text with new content, such as after trimming. It keeps its literals and gaps. */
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

/** Captures the position in `%[2]s`, and the verb if it is one that is worked out. */
const PRINTF_VERB = /%%|%(?:\[(\d+)\])?(?:([sdvqtg])|[-+#\d.]*[a-zA-Z])/g;

/** Formats as `%` does in Python and `Sprintf` in Go. */
export function printf(format: TextValue, args: readonly Value[], at: Site): TextValue {
  let next = 0;
  const fill = ([whole, position, verb]: RegExpExecArray): Value => {
    if (whole === '%%') return text('%');
    if (position) next = Number(position) - 1;
    const value = args[next++];
    if (!value || !verb) return unknown(at, { also: value });
    return verb === 'q' && value.kind === 'text' ? reworded(value, JSON.stringify(value.text)) : value;
  };
  return formatted(format, PRINTF_VERB, fill, at);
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
