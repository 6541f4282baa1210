import type { Tool } from '../../model/tool.ts';

export interface Mention {
  name: string;
  start: number;
  end: number;
}

const TOKEN = /[A-Za-z0-9_]+(?:[./-][A-Za-z0-9_]+)*|(?:(?![A-Za-z0-9])[\p{L}\p{M}\p{N}_])+/gu;
const IDENTIFIER = /[_./\d-]|\p{Ll}\p{Lu}/u;
const DEPRECATED = /\b(?:deprecated|obsolete|superseded|replaced by|no longer (?:supported|maintained))\b/i;

/** A name such as `search` is also a plain word, so it counts only where the text treats it as a name. */
function readsAsName(text: string, { name, start, end }: Mention): boolean {
  if (IDENTIFIER.test(name)) return true;
  const [before, after] = [text.slice(Math.max(0, start - 20), start), text.slice(end, end + 20)];
  if (/[`'"‘“*]$/.test(before) && /^[`'"’”*(]/.test(after)) return true;
  if (/^(?:\(\)| tool\b| instead\b)/.test(after)) return true;
  return (
    /\b(?:use|call|prefer|see|try|favou?r of|replaced by) $/i.test(before) &&
    /^(?:$|[.,;:)]| (?:for|to|when|if|first)\b)/.test(after)
  );
}

/** Where `text` names one of the `known` tools. */
export function mentions(text: string, known: { has(name: string): boolean }): Mention[] {
  const found: Mention[] = [];
  const add = (name: string, start: number): void => {
    const mention = { name, start, end: start + name.length };
    if (known.has(name) && readsAsName(text, mention)) found.push(mention);
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    let start = index;
    // "get_order/find_order" names two tools, unless one tool has the slash in its name.
    for (const part of known.has(token) ? [token] : token.split('/')) {
      add(part, start);
      start += part.length + 1;
    }
  }
  return found;
}

export function names(text: string, toolName: string): boolean {
  if (!text.includes(toolName)) return false;
  return /\s/.test(toolName) || mentions(text, new Set([toolName])).length > 0;
}

/** Whether the description retires the tool itself, rather than a parameter or something that it lists. */
function deprecation(tool: Tool): number | undefined {
  const found = DEPRECATED.exec(tool.description);
  if (!found) return undefined;
  const lead =
    tool.description
      .slice(0, found.index)
      .split(/[.!?]\s|\n/)
      .at(-1) ?? '';
  const subject = lead
    .replace(tool.name, 'this')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
  return /^(?:(?:note|warning) ?)?(?:(?:this|it)(?: \w+)? (?:is|was|has been|will be)(?: now| being)?)?$/i.test(
    subject,
  )
    ? found.index
    : undefined;
}

/** The tool that a deprecated tool's description sends its users to. */
export function successorOf(tool: Tool, tools: readonly Tool[]): string | undefined {
  const at = deprecation(tool);
  if (at === undefined) return undefined;
  const others = new Set(tools.map(({ name }) => name).filter((name) => name !== tool.name));
  const named = mentions(tool.description, others);
  return (named.find(({ start }) => start > at) ?? named.at(-1))?.name;
}
