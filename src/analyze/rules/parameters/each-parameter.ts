import type { ToolsetSide } from '../../../model/evidence.ts';
import { cached } from '../../../model/memo.ts';
import { descriptionOf } from '../../../model/schema/forms.ts';
import { parametersOf, type Parameter } from '../../../model/schema/walk.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { eachTool, isWhollyResolved } from '../each-tool.ts';
import { writtenInEnglish } from '../prose/english.ts';
import type { RuleReport } from '../types.ts';

/** A parameter, with all that the model is told of it. */
export interface DescribedParameter extends Parameter {
  tool: Tool;
  /** "`get_order.id`". */
  label: string;
  words: string[];
  description: string;
  /** The sentences of the tool's description and its parent's that name it, as a docstring's `Args:` do. */
  elsewhere: string;
  english: boolean;
}

const MOST_CHARACTERS_READ = 10_000;

function readParameters(tool: Tool, side: ToolsetSide): DescribedParameter[] {
  const parameters = parametersOf(tool.inputSchema);
  const descriptions = new Map(
    parameters.map(({ name, forms, items }) => [name, descriptionOf([...forms, ...items]).trim()]),
  );
  const sentences = sentencesOf(tool.description.slice(0, MOST_CHARACTERS_READ)).map((text) => ({
    text,
    names: new Set(text.split(/[^\w$-]+/)),
  }));
  return parameters.map((parameter) => {
    const { name, key } = parameter;
    const parent = descriptions.get(name.slice(0, -key.length - 1).replace(/\[\]$/, '')) ?? '';
    const naming = sentences.filter(({ names }) => names.has(key)).map(({ text }) => text);
    return {
      ...parameter,
      tool,
      label: `\`${tool.name}.${name}\``,
      words: nameWords(key),
      description: descriptions.get(name) ?? '',
      elsewhere: [...naming, ...(parent.includes(key) ? [parent] : [])].join('\n'),
      english: writtenInEnglish(tool, side),
    };
  });
}

const describedByTool = new WeakMap<Tool, DescribedParameter[]>();

export function describedParameters(tool: Tool, side: ToolsetSide): DescribedParameter[] {
  return cached(describedByTool, tool, () => readParameters(tool, side));
}

export type ParameterReport = Pick<RuleReport, 'message' | 'remedy' | 'severity' | 'quiet'>;

/** A `check` that looks at each parameter that could be read in full. */
export function eachParameter(
  inspect: (parameter: DescribedParameter) => ParameterReport | undefined,
): (side: ToolsetSide) => RuleReport[] {
  return eachTool((tool, side) => {
    return describedParameters(tool, side).flatMap((parameter) => {
      const path = ['inputSchema', ...parameter.path];
      const report = isWhollyResolved(tool, path) && inspect(parameter);
      return report ? [{ path, ...report }] : [];
    });
  });
}

/** Whether the parameter takes any value of these types, as opposed to an enum or another type. */
export function hasType({ forms }: Parameter, ...types: string[]): boolean {
  const nonNull = forms.filter(({ type }) => type !== 'null');
  return nonNull.length > 0 && nonNull.every(({ type, values }) => types.includes(type ?? '') && !values);
}
