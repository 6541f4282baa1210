import { pointer, type Path } from '../../../model/json.ts';
import { locate } from '../../../model/locate.ts';
import { memoized } from '../../../model/memo.ts';
import { keywordsIn } from '../../../model/schema/forms.ts';
import { writtenParts } from '../../../model/schema/parts.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import { excerpt } from '../../../model/text/phrases.ts';
import type { Tool, Toolset } from '../../../model/tool.ts';
import type { RuleReport } from '../types.ts';

/** A piece of prose that the model reads. */
export interface Passage {
  text: string;
  /** For a message: "the description of `get_order`". */
  label: string;
  tool?: Tool;
  /** The parameter that it describes. */
  parameter?: string;
  /** Where a finding about the text, from `offset` on, belongs. */
  at(offset: number): Pick<RuleReport, 'tool' | 'path' | 'place'>;
}

function readPassages(tool: Tool): Passage[] {
  const parameterByPlace = new Map(
    parametersOf(tool.inputSchema)
      .toReversed()
      .flatMap(({ name, forms, items }) =>
        keywordsIn([...forms, ...items], 'description').map(({ path }) => [pointer(path), name] as const),
      ),
  );
  const passageAt = (text: string, path: Path, parameter?: string): Passage => ({
    text,
    label: `the description of \`${tool.name}${parameter === undefined ? '' : `.${parameter}`}\``,
    tool,
    parameter,
    at: (offset) => ({ tool: tool.name, path, place: locate(tool, path, offset) }),
  });
  const inSchema = writtenParts(tool.inputSchema).flatMap(({ schema: { description }, path }) => {
    const place = [...path, 'description'];
    if (typeof description !== 'string') return [];
    return [passageAt(description, ['inputSchema', ...place], parameterByPlace.get(pointer(place)))];
  });
  return [passageAt(tool.description, ['description']), ...inSchema];
}

/** A tool's description, and then each one in its input schema. */
export const toolPassages = memoized(readPassages);

const PROMPT_LABELS = { instructions: "the server's instructions", system: 'the system prompt' };

export function promptPassage(toolset: Toolset, kind: keyof typeof PROMPT_LABELS): Passage | undefined {
  const prose = toolset[kind];
  if (!prose) return undefined;
  const { text, span } = prose;
  const at: Passage['at'] = (offset) => {
    if (!span) return { path: [kind] };
    const line = Math.min(span.endLine, span.line + text.slice(0, offset).split('\n').length - 1);
    return { path: [kind], place: { file: span.file, line } };
  };
  return { text, label: PROMPT_LABELS[kind], at };
}

export function promptPassages(toolset: Toolset): Passage[] {
  return [promptPassage(toolset, 'instructions') ?? [], promptPassage(toolset, 'system') ?? []].flat();
}

/** Every definition that a model may be given: each tool, and each variant of it. */
export function definitionsOf({ tools }: Toolset): Tool[] {
  return tools.flatMap((tool) => [tool, ...Object.values(tool.variants ?? {})]);
}

export function passagesOf(toolset: Toolset): Passage[] {
  return [...definitionsOf(toolset).flatMap(toolPassages), ...promptPassages(toolset)];
}

/** All of a tool's prose in one string. */
export function proseOf(tool: Tool): string {
  return toolPassages(tool)
    .map(({ text }) => text)
    .join('\n\n');
}

const LONGEST_QUOTATION = 240;

/** Some of a passage, for a message. */
export function quotation(sentences: string): string {
  return `"${excerpt(sentences, LONGEST_QUOTATION)}"`;
}
