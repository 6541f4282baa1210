const ESCAPES = new Map(
  Object.entries({
    a: '\x07',
    b: '\b',
    f: '\f',
    n: '\n',
    r: '\r',
    t: '\t',
    v: '\v',
    '\n': '',
    '\\': '\\',
    "'": "'",
    '"': '"',
  }),
);

/** Captures the digits of `\x`, `\u`, `\U` or an octal escape, or else the one escaped character. */
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00[01][\da-fA-F]{5})|([0-7]{1,3})|([^]))/g;
const MAX_CODE_POINT = 0x10ffff;

/** The escapes that Python and Go share. */
export function unescaped(content: string): string {
  return content.replace(
    ESCAPE,
    (whole, x?: string, u?: string, wide?: string, octal?: string, other?: string) => {
      if (other !== undefined) return ESCAPES.get(other) ?? whole;
      return String.fromCodePoint(
        Math.min(MAX_CODE_POINT, octal ? parseInt(octal, 8) : parseInt(x ?? u ?? wide ?? '', 16)),
      );
    },
  );
}
