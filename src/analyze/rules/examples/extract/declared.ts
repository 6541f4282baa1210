import { isObject, type Json, type Path } from '../../../../model/json.ts';
import { keywordsIn, type Form } from '../../../../model/schema/forms.ts';
import { parametersOf } from '../../../../model/schema/walk.ts';
import type { Tool } from '../../../../model/tool.ts';
import type { Example } from '../types.ts';

const KEYWORDS = ['examples', 'example', 'default'];

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** The examples that have a field of their own: `input_examples`, `examples`, `example` and `default`. */
export function declaredExamples(tool: Tool): Example[] {
  const example = (parameter: string, value: Json, source: Example['source'], path: Path): Example => ({
    target: tool,
    parameter,
    value,
    source,
    intent: 'value',
    at: { tool: tool.name, path },
  });
  const call = (args: Json, source: Example['source'], path: Path): Example[] => [
    example('', args, source, path),
    ...Object.entries(isObject(args) ? args : {}).map(([key, value]) => example(key, value, source, path)),
  ];
  const keywords = (name: string, forms: Form[], wrap: (value: Json) => Json): Example[] =>
    KEYWORDS.flatMap((keyword) =>
      keywordsIn(forms, keyword).flatMap(({ value, path }) =>
        (keyword === 'examples' ? listOf(value) : [value])
          // A null default says that the parameter may be left out.
          .filter((shown) => shown !== null)
          .map((shown) =>
            example(name, wrap(shown), keyword === 'default' ? keyword : 'examples', [
              'inputSchema',
              ...path,
            ]),
          ),
      ),
    );
  return [
    ...listOf(tool.inputExamples).flatMap((args) => call(args, 'input_examples', ['inputExamples'])),
    ...listOf(tool.inputSchema.examples).flatMap((args) =>
      call(args, 'examples', ['inputSchema', 'examples']),
    ),
    ...parametersOf(tool.inputSchema).flatMap(({ name, forms, items }) => [
      ...keywords(name, forms, (value) => value),
      ...keywords(name, items, (item) => [item]),
    ]),
  ];
}
