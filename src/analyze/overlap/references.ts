import { sentencesOf } from '../../model/text/sentences.ts';
import type { Tool } from '../../model/tool.ts';

export interface Mention {
  name: string;
  start: number;
  end: number;
}

/** A word that could be a name: ASCII with `.`, `/` or `-` inside, or a run of other letters. */
const TOKEN = /[A-Za-z0-9_]+(?:[./-][A-Za-z0-9_]+)*|(?:(?![A-Za-z0-9])[\p{L}\p{M}\p{N}_])+/gu;
/** What no plain word has: a separator, a digit, or a capital after a small letter. */
const IDENTIFIER = /[_./\d-]|\p{Ll}\p{Lu}/u;
const DEPRECATED = /\b(?:deprecated|obsolete|superseded|replaced by|no longer (?:supported|maintained))\b/i;
const OPENING_QUOTE = /[`'"‘“*]$/;
const CLOSING_QUOTE = /^[`'"’”*(]/;
/** After a word: "search()", "search tool", "search instead". */
const MARKS_A_NAME = /^(?:\(\)| tool\b| instead\b)/;
/** Before a word: "use search". */
const POINTS_AT_A_NAME = /\b(?:use|call|prefer|see|try|favou?r of|replaced by) $/i;
/** After a word: "use search for …" names a tool, and "use search terms" does not. */
const ENDS_THE_OBJECT = /^(?:$|[.,;:)]| (?:for|to|when|if|first)\b)/;
/** All that may precede "deprecated" in its sentence: nothing, "Note", "This tool is now". */
const THE_TOOL_ITSELF =
  /^(?:(?:note|warning) ?)?(?:(?:this|it)(?: \w+)? (?:is|was|has been|will be)(?: now| being)?)?$/i;

/** A name such as `search` is also a plain word, so it counts only where the text treats it as a name. */
function readsAsName(text: string, { name, start, end }: Mention): boolean {
  if (IDENTIFIER.test(name)) return true;
  const [before, after] = [text.slice(Math.max(0, start - 20), start), text.slice(end, end + 20)];
  if (OPENING_QUOTE.test(before) && CLOSING_QUOTE.test(after)) return true;
  if (MARKS_A_NAME.test(after)) return true;
  return POINTS_AT_A_NAME.test(before) && ENDS_THE_OBJECT.test(after);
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

export function namesTool(text: string, toolName: string): boolean {
  if (!text.includes(toolName)) return false;
  return /\s/.test(toolName) || mentions(text, new Set([toolName])).length > 0;
}

/** Where the description retires the tool itself, rather than a parameter or something that it lists. */
function deprecationAt(tool: Tool): number | undefined {
  const found = DEPRECATED.exec(tool.description);
  if (!found) return undefined;
  const line = tool.description.slice(0, found.index).split('\n').at(-1) ?? '';
  const lead =
    sentencesOf(line + found[0], 'everyStop')
      .at(-1)
      ?.slice(0, -found[0].length) ?? '';
  const subject = lead
    .replace(tool.name, 'this')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
  return THE_TOOL_ITSELF.test(subject) ? found.index : undefined;
}

/** The tool that a deprecated tool's description sends its users to. */
export function successorOf(tool: Tool, tools: readonly Tool[]): string | undefined {
  const at = deprecationAt(tool);
  if (at === undefined) return undefined;
  const others = new Set(tools.map(({ name }) => name).filter((name) => name !== tool.name));
  const named = mentions(tool.description, others);
  return (named.find(({ start }) => start > at) ?? named.at(-1))?.name;
}
