import { expect, test } from '@jest/globals';
import { examplesIn } from '../../../../src/analyze/rules/examples/extract/index.ts';
import { tool } from '../../../support/tools.ts';

/** What a validator of `query` is given. A "?" marks what is an error only if it worked on the base. */
function queries(description: string, own: string) {
  const tools = [tool('search', description, { query: own, project: 'The project.' })];
  return examplesIn({ name: 'default', tools })
    .filter(({ parameter, intent }) => parameter === 'query' && intent !== 'counterexample')
    .map(({ value, intent }) => `${intent === 'value' ? '' : '?'}${value as string}`);
}

test.each<[string, string[]]>([
  ['A filter (e.g., `a:1`; `b:2` or `c:3`).', ['a:1', 'b:2', 'c:3']],
  [
    'A filter. Examples:\n- Open bugs: "a = 1"\n- "b = \\"x\\"" finds the rest\n- `c = 3`',
    ['a = 1', 'b = "x"', 'c = 3'],
  ],
  ['A filter. Example:\n```\na = 1 AND b = 2\n```', ['a = 1 AND b = 2']],
  ['A filter, e.g. owner:ana.', ['owner:ana']],
  ['A filter. Example: owner:ana label:bug. Case is ignored.', ['?owner:ana label:bug']],
  ['A filter. Quote values with spaces (e.g. "New York").', ['?New York']],
  ['A filter. Example: query="a:1"', ['a:1']],
  ['A filter, e.g. the words of a title.', []],
])("in the parameter's description %j", (own, expected) => {
  expect(queries('Search.', own)).toEqual(expected);
});

test.each<[string, string[]]>([
  ['Search. Example: "owner:ana"', ['?owner:ana']],
  ['Search. Example: project="web", query=\'a:"b c"\'', ['a:"b c"']],
  ['Search. Example:\n```python\nsearch(\n    query="a:1",\n    project=name,\n)\n```', ['a:1']],
  ['Search. Example:\n```json\n{ "query": "a:1" }\n```', ['a:1']],
  ['Search by field (e.g. "owner").', []],
])("in the tool's description %j", (description, expected) => {
  expect(queries(description, 'A filter.')).toEqual(expected);
});
