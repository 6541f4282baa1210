import type { Json } from '../../../../model/json.ts';
import { parametersOf, type Parameter } from '../../../../model/schema/walk.ts';
import { canonical } from '../../../../model/text/hash.ts';
import { clipped } from '../../../../model/text/phrases.ts';
import type { Tool, Toolset } from '../../../../model/tool.ts';
import { definitionsOf, textsOf, type Text } from '../../prose/passages.ts';
import type { Example } from '../types.ts';
import { callExamples } from './calls.ts';
import { declaredExamples } from './declared.ts';
import { cuedExamples } from './values.ts';

/** Several times the length at which clients cut a description. It bounds the work on one that is not honest. */
const READ = 30_000;

const indexes = new WeakMap<Tool, Map<string | undefined, Parameter>>();

export function parameterNamed(tool: Tool, name: string | undefined): Parameter | undefined {
  const index = indexes.get(tool) ?? new Map(parametersOf(tool.inputSchema).map((own) => [own.name, own]));
  indexes.set(tool, index);
  return index.get(name);
}

/** The parameter that a bare example in the tool's description is most likely for. */
function queryOf(tool: Tool): Parameter | undefined {
  const texts = parametersOf(tool.inputSchema).filter(
    ({ depth, schema }) => depth === 0 && schema.type === 'string' && !schema.enum,
  );
  return texts.length === 1
    ? texts[0]
    : texts.find(({ key }) => /^(?:q|query|filter|[a-z]ql|expression)$/i.test(key));
}

function proseExamples(text: Text, tools: ReadonlyMap<string, Tool>): Example[] {
  const prose = text.text.slice(0, READ);
  const parameter =
    text.tool &&
    (text.parameter === undefined ? queryOf(text.tool) : parameterNamed(text.tool, text.parameter));
  const values = text.tool && parameter ? cuedExamples(text.tool, parameter, text, prose) : [];
  return [
    ...values,
    ...callExamples(
      text,
      prose,
      tools,
      text.parameter === undefined ? [] : values.flatMap(({ written }) => written ?? []),
    ),
  ];
}

const extracted = new WeakMap<Toolset, Example[]>();

/** Every example in a toolset's definitions, instructions and system prompt. */
export function examplesIn(toolset: Toolset): Example[] {
  let examples = extracted.get(toolset);
  if (!examples) {
    const tools = new Map(toolset.tools.map((tool) => [tool.name, tool]));
    examples = [
      ...definitionsOf(toolset).flatMap(declaredExamples),
      ...textsOf(toolset).flatMap((text) => proseExamples(text, tools)),
    ];
    extracted.set(toolset, examples);
  }
  return examples;
}

/** A string as it is, and anything else as JSON. */
export function valueText(value: Json): string {
  return typeof value === 'string' ? value : canonical(value);
}

/** "the example `all` for `list_orders.status`". */
export function exampleLabel({ target, parameter, value, source, at }: Example): string {
  const noun = source === 'default' ? 'default' : 'example';
  const subject = parameter === '' ? target.name : `${target.name}.${parameter}`;
  const elsewhere = at.tool === target.name || at.tool === undefined ? '' : `, in \`${at.tool}\`,`;
  // Without its quotes, "5" would look like the number that it should have been.
  const text =
    typeof value === 'string' && /^(?:|[\d.]+|true|false|null)$/i.test(value)
      ? canonical(value)
      : valueText(value);
  return `the ${noun} \`${clipped(text, 80)}\` for \`${subject}\`${elsewhere}`;
}
