import { isObject, type Json } from '../../model/json.ts';
import { cached, memoized } from '../../model/memo.ts';
import { spaced, terms, words } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { statedScope, type StatedScope } from './stated-scope.ts';

/** The parts of a definition that say which requests it serves. */
export interface ToolWording extends StatedScope {
  name: string;
  /** The name as words. */
  label: string;
  /** Every word of the description as written. */
  words: Set<string>;
  /** Top-level parameters, in order of name. */
  parameters: { name: string; description: string; choices: string[] }[];
  /** `parameters` holds their names and enum values, and `details` their descriptions. */
  terms: { name: string[]; description: string[]; parameters: string[]; details: string[] };
}

function strings(values: Json | undefined): string[] {
  return Array.isArray(values) ? values.filter((value) => typeof value === 'string') : [];
}

function topLevelParameters({ inputSchema: { properties } }: Tool): ToolWording['parameters'] {
  return Object.entries(isObject(properties) ? properties : {})
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, schema]) => {
      const { description, enum: choices } = isObject(schema) ? schema : {};
      return {
        name,
        description: strings([description ?? null]).join(),
        choices: strings(choices).toSorted(),
      };
    });
}

/** Gives equal definitions the very same object, so that an unchanged tool is read once for both sides. */
export function wordingReader(corpus: readonly Tool[]): (tool: Tool) => ToolWording {
  const known = new Set(corpus.map(({ name }) => name));
  const byContent = new Map<string, ToolWording>();
  // A server's tools tend to repeat the same parameters.
  const termsByText = new Map<string, string[]>();
  const read = (tool: Tool, parameters: ToolWording['parameters']): ToolWording => {
    const scope = statedScope(tool, known);
    return {
      ...scope,
      name: tool.name,
      label: spaced(tool.name),
      words: words(tool.description),
      parameters,
      terms: {
        name: terms(tool.name),
        description: terms(scope.sentences.join(' ')),
        parameters: terms(parameters.flatMap(({ name, choices }) => [name, ...choices]).join(' ')),
        details: parameters.flatMap(({ description }) =>
          cached(termsByText, description, () => terms(description)),
        ),
      },
    };
  };
  return memoized((tool: Tool) => {
    const parameters = topLevelParameters(tool);
    const content = JSON.stringify([tool.name, tool.description, parameters]);
    return cached(byContent, content, () => read(tool, parameters));
  });
}
