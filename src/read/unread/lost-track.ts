// A tool that only the reader lost must not be reported as removed.
import { hasExtension } from '../../host/revision/search.ts';
import { countsOf, groupBy, mapInTurn } from '../../model/collections.ts';
import { hash } from '../../model/text/hash.ts';
import { listed } from '../../model/text/phrases.ts';
import { lettersOf } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import type { UnreadPart } from '../../model/unread.ts';
import { fixedPartsOf } from './known-text.ts';
import { isProse } from './shapes.ts';
import { onlyOn, type NetSide, type UnexplainedText } from './side.ts';
import { SOURCE_EXTENSIONS, type Token } from './tokens.ts';

/** What is known of the side that lacks some of the other's tools. */
export interface Lack {
  own: NetSide;
  other: NetSide;
  /** The source files that the change touches. */
  files: readonly string[];
  /** What only this side has, of the texts that are in no definition and of what its sources could not read. */
  texts: readonly UnexplainedText[];
  parts: readonly UnreadPart[];
  /** The tools that were seen to enter or leave a list, a call or an import. */
  reregistered: ReadonlySet<string>;
}

export interface LostTool {
  tool: Tool;
  /** Where the side that lacks it still has its text. */
  place: Pick<UnreadPart, 'file' | 'line'>;
}

/** Whether the text that was not read is that of this tool. */
export function isTextOf({ name, description }: Tool, { text, strings }: UnexplainedText): boolean {
  const [own = ''] = fixedPartsOf(text);
  return strings.has(name) || (own !== '' && lettersOf(description).startsWith(own));
}

/** Code that was only cut is not written in a new way, so what it lacks is really gone. */
async function isOnlyCut({ own, other, files }: Lack): Promise<boolean> {
  const present = files.filter((file) => own.revision.files.has(file));
  if ((await Promise.all(present.map((file) => own.outline(file)))).includes(undefined)) return false;
  const countsOn = async (side: NetSide): Promise<Map<string, number>> =>
    countsOf((await side.tokens(files)).map(({ value }) => value));
  const [mine, theirs] = [await countsOn(own), await countsOn(other)];
  const isShorter = [...theirs].some(([value, count]) => (mine.get(value) ?? 0) < count);
  return isShorter && [...mine].every(([value, count]) => count <= (theirs.get(value) ?? 0));
}

/** The function is still there, with fewer decorators, and nothing new refers to it. */
async function lostDecorator(tool: Tool, { own, other, files }: Lack): Promise<boolean> {
  const declared = (await other.allDeclarations(tool.file)).findLast(
    ({ line, endLine, decorators }) => decorators > 0 && line <= tool.line && tool.line <= endLine,
  );
  if (!declared) return false;
  const mentions = async (side: NetSide): Promise<number> =>
    (await side.tokens(files)).filter(({ value }) => value === declared.name).length;
  const namesakes = await own.declarations(tool.file, declared.name);
  return (
    namesakes.some(({ decorators }) => decorators < declared.decorators) &&
    (await mentions(own)) <= (await mentions(other))
  );
}

async function descriptionLiteral(
  tool: Tool,
  side: NetSide,
): Promise<(Token & { file: string }) | undefined> {
  const span = tool.spans['/description'];
  if (!span || !hasExtension(span.file, SOURCE_EXTENSIONS)) return undefined;
  const literal = (await side.tokens([span.file])).findLast(
    (token) => isProse(token) && token.line === span.line,
  );
  return literal && { ...literal, file: span.file };
}

/** Where the side still spells out the description, in no definition that was read. */
async function placeOfLiteral(
  literal: Token & { file: string },
  { own, files }: Lack,
): Promise<LostTool['place'] | undefined> {
  const letters = lettersOf(literal.value);
  for (const file of new Set([literal.file, ...files].filter((path) => own.covers(path)))) {
    const same = (await own.tokens([file])).find(
      (token) => isProse(token) && lettersOf(token.value) === letters,
    );
    if (same) return { file, line: same.line };
  }
  return undefined;
}

async function placeOf(tool: Tool, lack: Lack): Promise<LostTool['place'] | undefined> {
  const { own, other, texts, parts } = lack;
  const shaped = texts.find((text) => isTextOf(tool, text));
  if (shaped) return shaped;
  const unread = parts.find(({ file }) => file === tool.file);
  const literal = await descriptionLiteral(tool, other);
  if (!literal || !(await own.outline(literal.file))) return unread;
  // The text is that of a tool that was read, so this one was renamed, or came from a table of names.
  if (own.isKnown(literal.value.trim().split('\n')[0] ?? '')) return undefined;
  // A constant may outlive the registration that used it. Text within the definition cannot.
  const isInline = literal.file === tool.file && literal.line >= tool.line;
  const isUntouched = own.revision.files.get(tool.file) === other.revision.files.get(tool.file);
  const written = (unread ?? (isInline || isUntouched)) && (await placeOfLiteral(literal, lack));
  return written && !(await lostDecorator(tool, lack)) ? written : undefined;
}

/** The other side's tools that this one lacks: those that it still declares in some way, and those that are gone. */
export async function missingTools(lack: Lack): Promise<{ lost: LostTool[]; gone: Tool[] }> {
  const missing = onlyOn(lack.other, lack.own);
  if (missing.length === 0 || (await isOnlyCut(lack))) return { lost: [], gone: missing };
  const placed = await mapInTurn(missing, async (tool) => {
    const isCertain =
      !lack.other.covers(tool.file) ||
      lack.reregistered.has(tool.name) ||
      lack.own.unserved.some(({ name }) => name === tool.name);
    return { tool, place: isCertain ? undefined : await placeOf(tool, lack) };
  });
  return {
    lost: placed.flatMap(({ tool, place }) => (place ? { tool, place } : [])),
    gone: placed.filter(({ place }) => !place).map(({ tool }) => tool),
  };
}

/** One for each file. */
export function lostParts(lost: readonly LostTool[], side: 'base' | 'head'): UnreadPart[] {
  const where = side === 'head' ? 'can no longer be read' : 'could not be read on the base';
  return Array.from(
    groupBy(lost, ({ place }) => place.file),
    ([file, inFile]) => {
      const names = inFile.map(({ tool }) => tool.name);
      const line = inFile[0]?.place.line ?? 1;
      const reason = `${listed(names, 'and', 3)} ${where}, and ${names.length > 1 ? 'were' : 'was'} taken as unchanged`;
      return { file, line, endLine: line, reason, digest: hash([side, names]) };
    },
  );
}
