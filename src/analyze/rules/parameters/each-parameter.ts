import type { ToolsetSide } from '../../../model/evidence.ts';
import { descriptionOf } from '../../../model/schema/forms.ts';
import { parametersOf, type Parameter } from '../../../model/schema/walk.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { eachTool, isWhollyResolved } from '../each-tool.ts';
import { writtenInEnglish } from '../prose/english.ts';
import type { RuleReport } from '../types.ts';

/** A parameter, with all that the model is told of it. */
export interface Subject extends Parameter {
  tool: Tool;
  side: ToolsetSide;
  /** "`get_order.id`". */
  label: string;
  words: string[];
  description: string;
  /** The sentences of the tool's description and its parent's that name it, as a docstring's `Args:` do. */
  elsewhere: string;
  english: boolean;
}

function subjectsOf(tool: Tool, side: ToolsetSide): Subject[] {
  const parameters = parametersOf(tool.inputSchema);
  const descriptions = new Map(
    parameters.map(({ name, forms, items }) => [name, descriptionOf([...forms, ...items]).trim()]),
  );
  const sentences = sentencesOf(tool.description.slice(0, 10_000)).map((text) => ({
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
      side,
      label: `\`${tool.name}.${name}\``,
      words: nameWords(key),
      description: descriptions.get(name) ?? '',
      elsewhere: [...naming, ...(parent.includes(key) ? [parent] : [])].join('\n'),
      english: writtenInEnglish(tool, side),
    };
  });
}

const known = new WeakMap<Tool, Subject[]>();

/** A `check` that looks at each parameter that could be read in full. */
export function eachParameter(
  inspect: (subject: Subject) => Pick<RuleReport, 'message' | 'remedy' | 'severity'> | undefined,
): (side: ToolsetSide) => RuleReport[] {
  return eachTool((tool, side) => {
    const subjects = known.get(tool) ?? subjectsOf(tool, side);
    known.set(tool, subjects);
    return subjects.flatMap((subject) => {
      const path = ['inputSchema', ...subject.path];
      const report = isWhollyResolved(tool, path) && inspect(subject);
      return report ? [{ path, ...report }] : [];
    });
  });
}

export function hasType({ forms }: Parameter, ...types: string[]): boolean {
  const solid = forms.filter(({ type }) => type !== 'null');
  return solid.length > 0 && solid.every(({ type, values }) => types.includes(type ?? '') && !values);
}
