// A definition known by its fields, whoever takes it: OpenAI's and Anthropic's tool objects, the entries of an
// MCP list handler, and the objects and classes of in-house wrappers.

import type { ToolParts } from '../definitions/collector.ts';
import { lineage } from '../evaluator/classes.ts';
import type { Run } from '../evaluator/run.ts';
import type { Framework } from '../languages/types.ts';
import type { Site } from '../tree.ts';
import { nameOf, shown, stringOf, type EvaluatedCall, type Dict, type Value } from '../values.ts';
import { ANY_SCHEMAS, TOOL_SCHEMAS, fieldNames, fieldsOf, optionsOf, partsOf } from './fields.ts';
import { allOf, anyOf } from './markers.ts';

/** `TOOL_SCHEMAS` and `ANY_SCHEMAS` as they are written in source. */
const TOOL_SCHEMA_FIELD =
  /\b(?:raw)?(?:input_?schema|(?:arg(?:ument)?|param(?:eter)?)s_?shape|param(?:eter)?s?_?(?:json_?)?schema|input_?parameters|zod_?schema)["']?\s*[:=(,}]/i;
const ANY_SCHEMA_FIELD =
  /\b(?:parameters|schema|args_?schema)["']?\s*(?::\s*[{\w&]|=[^=]|,\s*\n)|\b(?:params|args|inputs?|arguments)\s*[:=]\s*(?:\{\s*\w+:\s*)?z\./i;
const DESCRIPTION_FIELD = /description["']?\s*[:=(,]/i;
/** Mentions tools, other than their calls and results. */
const ABOUT_TOOLS =
  /\btools?\b|Tools?(?![a-z]|Result|Call|Request|Use)|\btool_|TOOL|\bfunctions\s*[=:]|["']function["']\s*[,}\n]|[fF]unction_?[dD]eclaration/;
/** A class that extends a tool, or a tool's constructor. */
const TOOL_CLASS =
  /class \w+[^\n{]{0,200}(?:extends |implements |\()[\w.]*Tool(?!tip|bar)|\bTool[({]|Tool\(\{/;

/** What else has a name, a description and a schema. */
const NOT_TOOLS =
  /prompt|resource(?!\w*tool)|response_?format|json_?schema$|^(generate|stream)Object$|^format$|command$|^createStep$|workflow$/i;

const TOOL_NAME = /^[\w.:/…-]{1,128}$/;

export function isToolName(value: Value | undefined): boolean {
  const name = shown(value);
  return name?.kind === 'text' && TOOL_NAME.test(name.text);
}

/** An identifier that means one tool: not a tooltip, a toolkit or a tool call. */
const MEANS_A_TOOL =
  /tool(?!tip|bar|kit|chain|box|set|call|use|result|group|categor)|^Function(Declaration|Definition)/i;

export function namesTool(name: string): boolean {
  return MEANS_A_TOOL.test(name.replaceAll('_', ''));
}

const HANDLER_FIELDS = ['execute', 'handler', 'run', 'func', 'invoke', 'call', 'callback', 'cb', 'fn'];

/** Fields of a button in a toolbar or a palette, which is often called a tool too. */
const INTERFACE_FIELDS = [
  'icon',
  'cursor',
  'shortcut',
  'hotkey',
  'keybinding',
  'tooltip',
  'onclick',
  'onselect',
];

export function isButton(object: Dict, at: Site, run: Run): boolean {
  const field = fieldsOf(object, at, run);
  return field(...INTERFACE_FIELDS) !== undefined && !field(...TOOL_SCHEMAS, ...ANY_SCHEMAS);
}

/** The object's parts, if it is a tool. `maker` is the function that it was passed to, if that names a tool. */
function read(object: Dict, at: Site, run: Run, maker: string): ToolParts | undefined {
  const field = fieldsOf(object, at, run);
  const classes =
    object.type?.kind === 'class'
      ? lineage(object.type).flatMap((type) => [type, ...type.bases])
      : [object.type];
  const saysTool = [object.type ? '' : maker, ...classes.map(nameOf)].some(namesTool);
  if (
    !saysTool &&
    [object.label ?? '', ...classes.map(nameOf)].some((name) => NOT_TOOLS.test(name) && !namesTool(name))
  )
    return undefined;
  if (field('uri', 'uritemplate', 'in') || stringOf(field('type')) === 'json_schema') return undefined;
  const isSchema = (name: string): boolean => {
    const value = field(name);
    return value !== undefined && at.file.language.schema(value, run) !== undefined;
  };
  const description = shown(field('description', 'tooldescription'));
  const name =
    field('toolname', 'name') ??
    (saysTool && field(...TOOL_SCHEMAS, ...ANY_SCHEMAS) ? field('id') : undefined);
  if (description && !['text', 'function', 'unknown', 'list'].includes(description.kind)) return undefined;
  if (name && !isToolName(name) && shown(name).kind !== 'unknown') return undefined;
  const handler = shown(field(...HANDLER_FIELDS));
  // A field that much else has too, such as `schema`, counts only with another sign of a tool.
  const hasSchema = description
    ? field(...TOOL_SCHEMAS) !== undefined ||
      ANY_SCHEMAS.some(
        (key) =>
          isSchema(key) &&
          (key === 'parameters' ||
            saysTool ||
            handler ||
            (isFilled(field(key)) && /tool/i.test(`${object.label} ${at.file.path}`))),
      )
    : name && (TOOL_SCHEMAS.some(isSchema) || (isSchema('parameters') && isFilled(field('parameters'))));
  const needsNoSchema =
    name &&
    description?.kind === 'text' &&
    !isButton(object, at, run) &&
    (isWrapped(object, run) || (saysTool && (handler || object.type?.kind === 'unknown' || maker)));
  return hasSchema || needsNoSchema ? { ...partsOf(object, at, run), name } : undefined;
}

function isFilled(value: Value | undefined): boolean {
  return value?.kind !== 'dict' || value.entries.size > 0;
}

/** Whether it is the `function` of `{ type: 'function', function }`. */
function isWrapped(object: Dict, run: Run): boolean {
  return stringOf(object.entries.get('type')) === 'function' || run.collector.wrapped.has(object);
}

/** An object with none of these fields is not looked at further. */
const DEFINING_FIELD = /^_?(get|tool)?_?(description|input_?schema|parameters)$/i;

function isCandidate(object: Dict): boolean {
  return fieldNames(object).some((name) => DEFINING_FIELD.test(name));
}

function addCandidate(object: Dict, at: Site, run: Run, maker: string = ''): void {
  run.collector.addTool({ at, value: object, certain: false, read: () => read(object, at, run, maker) });
}

/** An object whose name a condition chooses is a tool under each name, with what that condition chooses besides. */
function byName(made: Dict): Dict[] {
  const name = made.entries.get('name');
  if (name?.kind !== 'choice' || !name.options.every((option) => stringOf(option))) return [made];
  const chosen = (value: Value, index: number): Value =>
    (value.kind === 'choice' &&
      value.at === name.at &&
      value.options.length === name.options.length &&
      value.options[index]) ||
    value;
  return name.options.map((_, index) => ({
    ...made,
    entries: new Map(Array.from(made.entries, ([key, value]) => [key, chosen(value, index)])),
  }));
}

function markNonTool(value: Value, run: Run): void {
  if (value.kind === 'list') for (const item of value.items) run.collector.nonTools.add(item);
  else run.collector.nonTools.add(value);
}

/** Keys whose values have the shape of tools. */
const NON_TOOL_KEY = /^(prompts|resources|json_schema|response_format)$/i;
/** An object with more fields is not OpenAI's `{ type, function }` envelope. */
const MAX_ENVELOPE_FIELDS = 4;

function object(made: Dict, run: Run): void {
  const at = made.type?.kind === 'class' && made.entries.size === 0 ? made.type.node.at : made.at;
  // JSON and YAML are read as tool files, whether or not code loads them.
  if (at && isCandidate(made) && !/\.(jsonc?|ya?ml)$/.test(at.file.path))
    for (const one of byName(made)) addCandidate(one, at, run);
  for (const [key, value] of made.entries) {
    if (shown(value).kind === 'dict') run.collector.maps.add(made);
    if (NON_TOOL_KEY.test(key)) markNonTool(value, run);
    if ((key === 'function' || key === 'Function') && made.entries.size <= MAX_ENVELOPE_FIELDS)
      run.collector.wrapped.add(value);
  }
}

const DECLARING_CALL = /^(add|register|define|create|generate|stream|prompt|resource)|^[A-Z]/;
const CONSTRUCTOR_NAME = /^[A-Z]|^(define|create|make)/;

function call(given: EvaluatedCall): Value | undefined {
  const { callee, name, args, at, run } = given;
  if (NOT_TOOLS.test(name) && !namesTool(name) && DECLARING_CALL.test(name)) {
    if (!/schema/i.test(name)) for (const arg of args) run.collector.nonTools.add(arg);
    return undefined;
  }
  if (callee.kind === 'class') return undefined;
  const options = optionsOf(given);
  if (!isCandidate(options) || (given.named.size === 0 && !namesTool(name))) return undefined;
  addCandidate(options, at, run, namesTool(name) ? name : '');
  // A dependency's constructor is taken to keep what it is given.
  return callee.kind === 'unknown' && options.entries.has('name') && CONSTRUCTOR_NAME.test(name)
    ? options
    : undefined;
}

export const byShape: Framework = {
  marker: allOf(
    DESCRIPTION_FIELD,
    anyOf(TOOL_SCHEMA_FIELD, TOOL_CLASS, allOf(ANY_SCHEMA_FIELD, ABOUT_TOOLS)),
  ),
  object,
  call,
};
