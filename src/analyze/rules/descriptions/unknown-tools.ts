// Names that a text treats as tools of its own toolset, and that neither side has.
import type { ToolsetSide } from '../../../model/evidence.ts';
import { enumValuesOf, parametersOf } from '../../../model/schema/walk.ts';
import { surroundings } from '../../../model/text/sentences.ts';
import { verbsFor } from '../../../model/text/verbs.ts';
import { lettersOf, nameWords, terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { gateOf } from '../../catalogue/offer.ts';
import { mentions, type Mention } from '../../overlap/references.ts';

const VERBS = verbsFor('guidance');
/** `filter_field` and `call_ids` are fields, unless the toolset's names have such verbs. */
const OFTEN_A_NOUN = /^(?:call|change|display|filter|issue|post|query|record|report|request|share|test)$/;
const CAMEL_CASE = /^[a-z]+(?:[A-Z][a-z\d]+)+$/;
const STYLES = [/^[a-z][a-z\d]*(?:_[a-z\d]+)+$/, /^[a-z][a-z\d]*(?:-[a-z\d]+)+$/, CAMEL_CASE];
const SENDS_TO =
  /\b(?:use|using|call|calling|run|invoke|prefer|try|see|via|from|(?:returned|listed|given) by)(?: the)?(?: tool)? [`'"‘“*]*$/i;
const ORDERS_A_CALL = /\b(?:use|call|run|invoke)(?: the)?(?: tool)? [`'"‘“*]*$/i;
const CALLED_A_TOOL = /^[`'"’”*]* tool\b/;
const CALLED_TOOLS = /^[`'"’”*]* (?:tools|family)\b/;
const CALL_WITH_KEYWORDS = /^\(\s*\w+=/;
/** After a name: it is a value, a field or a call in some language. */
const SOMETHING_ELSE =
  /^(?:[=:.]\S|\([^)]|[`'"’”*()]* ?(?:=|(?:param|arg|field|propert|option|flag|value|key|method|function|endpoint|api|command|action|operation|mode|event|column|table|scope|permission|filter|helper|prompt|resource|skill)\w*))/i;
/** The sentence allows that the tool is not here. */
const ELSEWHERE =
  /\b(?:servers?|mcp|plugins?|extensions?|toolsets?|client|built-in|available|enabled|installed|if you have|e\.g|for example|such as|not exist|no such)\b/i;

/** The parameters and enum values of a schema. After a consolidation, an old tool's name is often one of them. */
export function vocabularyOf(schema: Tool['inputSchema']): string[] {
  return parametersOf(schema).flatMap((parameter) => [
    parameter.key,
    ...enumValuesOf(parameter).filter((value) => typeof value === 'string'),
  ]);
}

function namesIn({ tools, company = [], catalogue = [], elsewhere = [] }: ToolsetSide): string[] {
  return [
    ...[...tools, ...company, ...elsewhere].map(({ name }) => name),
    ...catalogue,
    ...tools.flatMap((tool) => (tool.kind ? gateOf(tool).name : [])),
    ...tools.flatMap(({ inputSchema, outputSchema = {} }) =>
      [inputSchema, outputSchema].flatMap(vocabularyOf),
    ),
  ];
}

/** Whether a name is made as the toolset's are: in their style, with a verb where they have one, about their things. */
function namingOf(tools: readonly Tool[]): (name: string) => boolean {
  const names = tools.map(({ name }) => name);
  const verbAt = (name: string): number => nameWords(name).findIndex((word) => VERBS.has(word));
  const subjectOf = (name: string): string[] =>
    nameWords(name).flatMap((word) => (VERBS.has(word) ? [] : terms(word)));
  const styles = STYLES.filter((style) => names.some((name) => style.test(name)));
  const verbIn = (name: string): string => nameWords(name)[verbAt(name)] ?? '';
  const verbs = new Set(names.map(verbIn));
  const places = new Set(names.map(verbAt).filter((place) => place >= 0));
  const subjects = new Set(
    tools.flatMap(({ name, inputSchema }) => [name, ...vocabularyOf(inputSchema)]).flatMap(subjectOf),
  );
  return (name) =>
    styles.some((style) => style.test(name)) &&
    places.has(verbAt(name)) &&
    (!OFTEN_A_NOUN.test(verbIn(name)) || verbs.has(verbIn(name))) &&
    subjectOf(name).some((term) => subjects.has(term));
}

/** Whether it starts and ends as a tool's name does: `add_glossary_terms` and `add_terms`. */
function isNearATool(name: string, tools: readonly Tool[]): boolean {
  const endsOf = (one: string): string => [0, -1].map((at) => nameWords(one).at(at)).join();
  return tools.some((tool) => endsOf(tool.name) === endsOf(name));
}

/** Finds, in a text of the head's, the tools that it sends the model to and that are nowhere. */
export function unknownToolFinder(base: ToolsetSide, head: ToolsetSide): (text: string) => Mention[] {
  const known = new Set([base, head].flatMap(namesIn));
  const looksLikeATool = namingOf(head.tools);
  // A server may put a prefix before each name, which its texts leave out, and a client may add one.
  const isKnown = (name: string): boolean =>
    known.has(name) ||
    head.tools.some((tool) => tool.name.endsWith(`_${name}`) || name.endsWith(`__${tool.name}`));
  // "The `report_forecast` tools" are those that have it in their names.
  const isFamily = (name: string): boolean =>
    head.tools.filter((tool) => tool.name.includes(name)).length > 1;
  const spellings = new Set(head.tools.map(({ name }) => lettersOf(name)));
  // `listProjects` for `list_projects`, as the code calls it.
  const isRespelled = (name: string): boolean => CAMEL_CASE.test(name) && spellings.has(lettersOf(name));
  const unknown = {
    has: (name: string): boolean => (isRespelled(name) || looksLikeATool(name)) && !isKnown(name),
  };
  return (text) =>
    mentions(text, unknown).filter((mention) => {
      const { lead, tail } = surroundings(text, mention);
      // "Set via `updateCard`" names the backend's operation.
      if (!looksLikeATool(mention.name) && !ORDERS_A_CALL.test(lead) && !CALLED_A_TOOL.test(tail))
        return false;
      if (CALL_WITH_KEYWORDS.test(text.slice(mention.end, mention.end + 80)) && !lead.endsWith('.'))
        return isNearATool(mention.name, head.tools) && !ELSEWHERE.test(lead);
      return (
        (SENDS_TO.test(lead) || CALLED_A_TOOL.test(tail)) &&
        !SOMETHING_ELSE.test(tail) &&
        !(CALLED_TOOLS.test(tail) && isFamily(mention.name)) &&
        !ELSEWHERE.test(lead + tail)
      );
    });
}
