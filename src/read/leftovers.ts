import { withdrawnBy } from '../analyze/diff/withdrawn.ts';
import { mentions, namesTool } from '../analyze/overlap/references.ts';
import { hasExtension } from '../host/revision/search.ts';
import type { Revisions } from '../host/revision/types.ts';
import type { Change } from '../model/change.ts';
import { distinctBy, mapInTurn } from '../model/collections.ts';
import { noneIfUnreadable } from '../model/errors.ts';
import type { Leftover } from '../model/evidence.ts';
import { eitherOf } from '../model/text/patterns.ts';
import type { Toolset } from '../model/tool.ts';
import type { ToolsetSides } from './sides/load.ts';
import { CODE_EXTENSIONS } from './sources/code/languages/index.ts';
import { pathKind } from './sources/path-kind.ts';

const PROSE_EXTENSIONS = ['.md', '.mdx', '.mdc', '.rst', '.txt'];
const MOST_FILES = 50;
const LINES_OF_A_SECTION = 30;
/** A name that could be a plain word is not looked for. */
const DISTINCTIVE = /[_-]|\p{Ll}\p{Lu}/u;
/** Files that tell of the past, or of plans. */
const RECORD =
  /change(?:log|s|set)|history|releases?[/._-]|migrat|upgrad|deprecat|alias|(?:^|\/)(?:news|adrs?|plans?|specs?|archive)\b/i;
const TELLS_OF_THE_PAST =
  /\b(?:deprecated|formerly|legacy|no longer|previously|removed|renamed|replace[sd])\b/i;
/** In source code, a sentence that sends a model to the name which follows it. */
const SENDS_TO = /\b(?:use|using|call|calling|run|see|try|via|with) (?:the )?\\?[`'"*]*$/i;
const NOT_FOR_A_MODEL = eitherOf('', /^\s*(?:\/\/|\/?\*|#)/, /^\s*(?:async )?with\b/);

function isLive(file: string): boolean {
  const kind = pathKind(file);
  return (
    !RECORD.test(file) &&
    (kind === 'product' || (/^docs?\//.test(file) && hasExtension(file, PROSE_EXTENSIONS)))
  );
}

function namedIn(line: string, names: ReadonlySet<string>, isProse: boolean): string[] {
  if (TELLS_OF_THE_PAST.test(line) || (!isProse && NOT_FOR_A_MODEL.test(line))) return [];
  return mentions(line, names)
    .filter(({ start }) => isProse || SENDS_TO.test(line.slice(0, start)))
    .map(({ name }) => name);
}

interface Line {
  text: string;
  /** The change left it as it was, and it is in no definition. */
  isLeft: boolean;
}

/** The parameters and values that each tool loses, and that its definition no longer has anywhere. */
function lostParts(changes: readonly Change[], { tools }: Toolset): Map<string, Set<string>> {
  return new Map(
    changes.flatMap(({ tool: name, details }) => {
      const lost = details
        .filter(({ path, variant }) => path[0] === 'inputSchema' && variant === undefined)
        .flatMap(withdrawnBy);
      const tool = lost.length > 0 && tools.find((each) => each.name === name);
      if (!tool) return [];
      const kept = JSON.stringify([tool.description, tool.inputSchema, tool.variants]);
      const parts = lost.filter((part) => part !== '' && !namesTool(kept, part));
      return parts.length > 0 ? [[name, new Set(parts)] as const] : [];
    }),
  );
}

/** `id` and `limit` in `get_order(id, limit=5)`. */
function argumentsIn(line: string, tool: string): string[] {
  const [list = ''] = line.split(`${tool}(`)[1]?.split(')') ?? [];
  return list.split(',').flatMap((argument) => /^\s*(\w+)/.exec(argument)?.[1] ?? []);
}

/** A line of docs is taken to be about the tool that was last named alone. */
function partsIn(
  lines: readonly Line[],
  parts: ReadonlyMap<string, ReadonlySet<string>>,
  tools: ReadonlySet<string>,
): Omit<Leftover, 'file'>[] {
  let subject = { tool: '', index: 0 };
  return lines.flatMap(({ text, isLeft }, index) => {
    const [named, ...others] = new Set(mentions(text, tools).map(({ name }) => name));
    if (named) subject = { tool: others.length === 0 ? named : '', index };
    const lost = isLeft && index - subject.index <= LINES_OF_A_SECTION && parts.get(subject.tool);
    if (!lost) return [];
    const inSignature = argumentsIn(text, subject.tool).filter((name) => lost.has(name));
    return [...namedIn(text, lost, true), ...inSignature].map((part) => ({
      tool: subject.tool,
      part,
      line: index + 1,
    }));
  });
}

/**
 * Where docs and prompts still name what the changes take away, once for each name and file. A line that the change
 * wrote is meant, and one within a definition is `dangling-reference`'s.
 */
export async function findLeftovers(
  { gone = [], head: toolset }: Pick<ToolsetSides, 'gone' | 'head'>,
  changes: readonly Change[],
  { base, head }: Revisions,
): Promise<Leftover[]> {
  const { tools, instructions, system } = toolset;
  const names = new Set(gone.filter((name) => DISTINCTIVE.test(name)));
  const parts = lostParts(changes, toolset);
  if (names.size + parts.size === 0) return [];
  const written = tools
    .flatMap((tool) => Object.values(tool.spans))
    .flatMap((span) => [span, ...(span.parts ?? [])]);
  const spans = [...written, instructions?.span, system?.span];
  const everyTool = new Set([...gone, ...tools.map(({ name }) => name)]);

  const inFile = async (file: string): Promise<Leftover[]> => {
    const [before, after] = [await base.read(file), await head.read(file)];
    const old = new Set(before.split('\n'));
    const own = spans.filter((span) => span !== undefined).filter((span) => span.file === file);
    const lines = after.split('\n').map((text, index) => ({
      text,
      isLeft: old.has(text) && !own.some(({ line, endLine }) => line <= index + 1 && index < endLine),
    }));
    const isProse = hasExtension(file, PROSE_EXTENSIONS);
    const ofTools = lines.flatMap(({ text, isLeft }, index): Omit<Leftover, 'file'>[] => {
      const named =
        isLeft && [...names].some((name) => text.includes(name)) ? namedIn(text, names, isProse) : [];
      return named.map((tool) => ({ tool, line: index + 1 }));
    });
    const found = [...ofTools, ...(isProse && parts.size > 0 ? partsIn(lines, parts, everyTool) : [])];
    return distinctBy(found, ({ tool, part }) => `${tool} ${part}`).map((one) => ({ ...one, file }));
  };
  const files = await head
    .search([...names, ...parts.keys()], [...PROSE_EXTENSIONS, ...(names.size > 0 ? CODE_EXTENSIONS : [])])
    .catch(noneIfUnreadable);
  const kept = files.filter((file) => base.files.has(file) && isLive(file)).slice(0, MOST_FILES);
  return (await mapInTurn(kept, (file) => inFile(file).catch(noneIfUnreadable))).flat();
}
