import { isObject, type Json } from '../../model/json.ts';
import { spaced, terms, words } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import { scopeOf, type Scope } from './stated-scope.ts';

/** The parts of a definition that say which requests it serves. */
export interface ToolWording extends Scope {
  name: string;
  /** The name as words. */
  label: string;
  /** Every word of the description as written. */
  words: Set<string>;
  /** Top-level parameters, in order of name. */
  parameters: { name: string; description: string; choices: string[] }[];
  terms: { name: string[]; description: string[]; parameters: string[]; details: string[] };
}

function strings(values: Json | undefined): string[] {
  return Array.isArray(values) ? values.filter((value) => typeof value === 'string') : [];
}

function parametersOf({ inputSchema: { properties } }: Tool): ToolWording['parameters'] {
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

/** Gives equal definitions the very same profile, so that an unchanged tool is read once for both sides. */
export function wordingReader(corpus: readonly Tool[]): (tool: Tool) => ToolWording {
  const known = new Set(corpus.map(({ name }) => name));
  const byTool = new WeakMap<Tool, ToolWording>();
  const byContent = new Map<string, ToolWording>();
  // A server's tools tend to repeat the same parameters.
  const details = new Map<string, string[]>();
  const detailTerms = (text: string): string[] => {
    const found = details.get(text) ?? terms(text);
    details.set(text, found);
    return found;
  };
  const read = (tool: Tool): ToolWording => {
    const parameters = parametersOf(tool);
    const content = JSON.stringify([tool.name, tool.description, parameters]);
    const seen = byContent.get(content);
    if (seen) return seen;
    const scope = scopeOf(tool, known);
    const profile = {
      ...scope,
      name: tool.name,
      label: spaced(tool.name),
      words: words(tool.description),
      parameters,
      terms: {
        name: terms(tool.name),
        description: terms(scope.sentences.join(' ')),
        parameters: terms(parameters.flatMap(({ name, choices }) => [name, ...choices]).join(' ')),
        details: parameters.flatMap(({ description }) => detailTerms(description)),
      },
    };
    byContent.set(content, profile);
    return profile;
  };
  return (tool) => {
    const profile = byTool.get(tool) ?? read(tool);
    byTool.set(tool, profile);
    return profile;
  };
}
