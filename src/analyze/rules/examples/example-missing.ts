import { descriptionOf } from '../../../model/schema/forms.ts';
import { parametersOf, type Parameter } from '../../../model/schema/walk.ts';
import { eachTool, isWhollyResolved } from '../each-tool.ts';
import { writtenInEnglish } from '../prose/english.ts';
import type { Rule } from '../types.ts';
import { examplesIn } from './extract/index.ts';

const QUERY_LANGUAGE_NAME = /^(?:\w*_)?(?:[a-z]ql|dsl|expr|expression|odata)$/i;
const MENTIONS_A_SYNTAX =
  /\b(?:syntax|DSL|(?:query|filter|search|expression) language|(?:filter|query|search) expression|qualifiers|operators|[A-RT-Z]QL|OData|Lucene)\b/i;
const QUERY_NAME = /^(?:q|\w*query|filters?|where|search)$/i;
/** Models know these as well as any example could teach them. */
const WELL_KNOWN_SYNTAX =
  /\b(?:SQL|regex|regular expression|glob|JavaScript|Python|CSS|XPath|Markdown|GraphQL|cron|natural.language|plain (?:text|language|words))\b/i;
const SHOWS_AN_EXAMPLE = /\be\.g\.|\bexamples?\b|\w[:=]["'\w<>]|`[^`]+`|"[^"]+"/i;

function takesOwnSyntax({ key, forms }: Parameter, toolDescription: string): boolean {
  if (!forms.some(({ type, values }) => type === 'string' && !values)) return false;
  const own = descriptionOf(forms);
  if (WELL_KNOWN_SYNTAX.test(own) || /^sql$/i.test(key) || SHOWS_AN_EXAMPLE.test(own)) return false;
  if (SHOWS_AN_EXAMPLE.test(toolDescription.replace(/`\w+`/g, ''))) return false;
  const told =
    QUERY_NAME.test(key) &&
    MENTIONS_A_SYNTAX.test(toolDescription) &&
    !WELL_KNOWN_SYNTAX.test(toolDescription);
  return QUERY_LANGUAGE_NAME.test(key) || MENTIONS_A_SYNTAX.test(own) || told;
}

export const exampleMissing: Rule = {
  id: 'example-missing',
  severity: 'note',
  doc: {
    summary: 'A string parameter takes a query language of its own, and nothing shows a query.',
    why: 'The model guesses the syntax from other systems, and the backend refuses it or matches nothing.',
    fix: 'Add one or two working examples. `validators:` then keeps them working.',
    example: {
      bad: 'A filter in the ticket search syntax.',
      good: 'A filter in the ticket search syntax, e.g. "status:open owner:ana".',
    },
  },
  check: eachTool((tool, side) =>
    parametersOf(tool.inputSchema)
      .filter((parameter) => takesOwnSyntax(parameter, tool.description) && writtenInEnglish(tool, side))
      .filter(
        ({ path }) =>
          isWhollyResolved(tool, ['inputSchema', ...path]) && isWhollyResolved(tool, ['description']),
      )
      .filter(
        ({ name }) =>
          !examplesIn(side).some(
            ({ target, parameter, value }) => target.name === tool.name && parameter === name && value !== '',
          ),
      )
      .map(({ name, path }) => ({
        path: ['inputSchema', ...path],
        message: `\`${tool.name}.${name}\` takes a syntax of its own, and has no example. The model will guess the syntax.`,
        remedy: 'Add a working example to its description.',
      })),
  ),
};
