import { pointer, type Path } from '../../../model/json.ts';
import { locate } from '../../../model/locate.ts';
import { keywordsIn } from '../../../model/schema/forms.ts';
import { writtenParts } from '../../../model/schema/parts.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import type { Tool, Toolset } from '../../../model/tool.ts';
import type { RuleReport } from '../types.ts';

/** A piece of prose that the model reads. */
export interface Text {
  text: string;
  /** For a message: "the description of `get_order`". */
  label: string;
  tool?: Tool;
  /** The parameter that it describes. */
  parameter?: string;
  /** Where a finding about the text, from `offset` on, belongs. */
  at(offset: number): Pick<RuleReport, 'tool' | 'path' | 'place'>;
}

function readTexts(tool: Tool): Text[] {
  const owners = new Map(
    parametersOf(tool.inputSchema)
      .toReversed()
      .flatMap(({ name, forms, items }) =>
        keywordsIn([...forms, ...items], 'description').map(({ path }) => [pointer(path), name] as const),
      ),
  );
  const textAt = (text: string, path: Path, parameter?: string): Text => ({
    text,
    label: `the description of \`${tool.name}${parameter === undefined ? '' : `.${parameter}`}\``,
    tool,
    parameter,
    at: () => ({ tool: tool.name, path, place: locate(tool, path) }),
  });
  const inSchema = writtenParts(tool.inputSchema).flatMap(({ schema: { description }, path }) => {
    const place = [...path, 'description'];
    if (typeof description !== 'string') return [];
    return [textAt(description, ['inputSchema', ...place], owners.get(pointer(place)))];
  });
  return [textAt(tool.description, ['description']), ...inSchema];
}

const read = new WeakMap<Tool, Text[]>();

/** A tool's description, and then each one in its input schema. */
export function toolTexts(tool: Tool): Text[] {
  const texts = read.get(tool) ?? readTexts(tool);
  read.set(tool, texts);
  return texts;
}

const PROMPT_LABELS = { instructions: "the server's instructions", system: 'the system prompt' };

export function promptText(toolset: Toolset, kind: keyof typeof PROMPT_LABELS): Text | undefined {
  const prose = toolset[kind];
  if (!prose) return undefined;
  const { text, span } = prose;
  const at: Text['at'] = (offset) => {
    if (!span) return { path: [kind] };
    const line = Math.min(span.endLine, span.line + text.slice(0, offset).split('\n').length - 1);
    return { path: [kind], place: { file: span.file, line } };
  };
  return { text, label: PROMPT_LABELS[kind], at };
}

export function promptTexts(toolset: Toolset): Text[] {
  return [promptText(toolset, 'instructions') ?? [], promptText(toolset, 'system') ?? []].flat();
}

/** Every definition that a model may be given: each tool, and each variant of it. */
export function definitionsOf({ tools }: Toolset): Tool[] {
  return tools.flatMap((tool) => [tool, ...Object.values(tool.variants ?? {})]);
}

export function textsOf(toolset: Toolset): Text[] {
  return [...definitionsOf(toolset).flatMap(toolTexts), ...promptTexts(toolset)];
}

/** All of a tool's prose in one string. */
export function proseOf(tool: Tool): string {
  return toolTexts(tool)
    .map(({ text }) => text)
    .join('\n\n');
}
