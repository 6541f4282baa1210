/** "12,345". */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "+1,200", "−35". */
export function signed(amount: number): string {
  return `${amount < 0 ? '−' : '+'}${grouped(Math.abs(amount))}`;
}

/** "+1 token", "−35 tokens". */
export function signedCount(amount: number, noun: string): string {
  return `${signed(amount)} ${noun}${Math.abs(amount) === 1 ? '' : 's'}`;
}

/** "1 tool", "2 tools". */
export function counted(amount: number, noun: string, plural: string = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

/** "`a`, `b` and `c`". Every renderer shows text between backticks as code. */
export function listed(names: readonly string[], conjunction: string = 'and', most: number = 6): string {
  const shown = names.slice(0, most).map((name) => `\`${name}\``);
  const last = names.length > most ? `${names.length - most} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(', ')} ${conjunction} ${last}` : (last ?? '');
}

/** One line of at most `length` characters. */
export function clipped(text: string, length: number): string {
  const characters = Array.from(oneLine(text));
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** Like `clipped`, with no backtick that would start or end code in a message. */
export function clippedInert(text: string, length: number): string {
  return clipped(text, length).replaceAll('`', "'");
}

/** Like `clipped`, but it ends between words where that costs few characters. */
export function excerpt(text: string, length: number): string {
  const short = clipped(text, length);
  return short === oneLine(text) ? short : short.replace(/ \S{0,20}…$/u, ' …');
}

/** The text on one line, with one space between words. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
