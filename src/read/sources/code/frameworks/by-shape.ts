// A definition known by its fields, whoever takes it: OpenAI's and Anthropic's tool objects, the entries of an
// MCP list handler, and the objects and classes of in-house wrappers.
import type { ToolParts } from '../definitions/collector.ts';
import { lineage } from '../evaluator/classes.ts';
import type { Run } from '../evaluator/run.ts';
import type { Framework } from '../languages/types.ts';
import type { Site } from '../tree.ts';
import { nameOf, shown, stringOf, type EvaluatedCall, type Dict, type Value } from '../values.ts';
import { ANY_SCHEMAS, TOOL_SCHEMAS, fieldNames, fieldsOf, optionsOf, partsOf } from './fields.ts';

const OWN_SCHEMA =
  /\b(?:raw)?(?:input_?schema|(?:arg(?:ument)?|param(?:eter)?)s_?shape|param(?:eter)?s?_?(?:json_?)?schema|input_?parameters|zod_?schema)["']?\s*[:=(,}]/i;
const ANY_SCHEMA =
  /\b(?:parameters|schema|args_?schema)["']?\s*(?::\s*[{\w&]|=[^=]|,\s*\n)|\b(?:params|args|inputs?|arguments)\s*[:=]\s*(?:\{\s*\w+:\s*)?z\./i;
const DESCRIPTION = /description["']?\s*[:=(,]/i;
const ABOUT_TOOLS =
  /\btools?\b|Tools?(?![a-z]|Result|Call|Request|Use)|\btool_|TOOL|\bfunctions\s*[=:]|["']function["']\s*[,}\n]|[fF]unction_?[dD]eclaration/;
const TOOL_CLASS =
  /class \w+[^\n{]{0,200}(?:extends |implements |\()[\w.]*Tool(?!tip|bar)|\bTool[({]|Tool\(\{/;

/** What else has a name, a description and a schema. */
const NOT_TOOLS =
  /prompt|resource(?!\w*tool)|response_?format|json_?schema$|^(generate|stream)Object$|^format$|command$|^createStep$|workflow$/i;

export function isToolName(value: Value | undefined): boolean {
  const name = shown(value);
  return name?.kind === 'text' && /^[\w.:/…-]{1,128}$/.test(name.text);
}

export function namesTool(name: string): boolean {
  return /tool(?!tip|bar|kit|chain|box|set|call|use|result|group|categor)|^Function(Declaration|Definition)/i.test(
    name.replaceAll('_', ''),
  );
}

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
  const handler = shown(field('execute', 'handler', 'run', 'func', 'invoke', 'call', 'callback', 'cb', 'fn'));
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
  const needsNone =
    name &&
    description?.kind === 'text' &&
    (isWrapped(object, run) || (saysTool && (handler || object.type?.kind === 'unknown' || maker)));
  return hasSchema || needsNone ? { ...partsOf(object, at, run), name } : undefined;
}

function isFilled(value: Value | undefined): boolean {
  return value?.kind !== 'dict' || value.entries.size > 0;
}

/** Whether it is the `function` of `{ type: 'function', function }`. */
function isWrapped(object: Dict, run: Run): boolean {
  return stringOf(object.entries.get('type')) === 'function' || run.collector.wrapped.has(object);
}

function isCandidate(object: Dict): boolean {
  return fieldNames(object).some((name) =>
    /^_?(get|tool)?_?(description|input_?schema|parameters)$/i.test(name),
  );
}

function sight(object: Dict, at: Site, run: Run, maker: string = ''): void {
  run.collector.addTool({ at, value: object, certain: false, read: () => read(object, at, run, maker) });
}

function markNonTool(value: Value, run: Run): void {
  if (value.kind === 'list') for (const item of value.items) run.collector.nonTools.add(item);
  else run.collector.nonTools.add(value);
}

function object(made: Dict, run: Run): void {
  const at = made.type?.kind === 'class' && made.entries.size === 0 ? made.type.node.at : made.at;
  // A JSON file is read as a tool file, whether or not code imports it.
  if (at && isCandidate(made) && !at.file.path.endsWith('.json')) sight(made, at, run);
  for (const [key, value] of made.entries) {
    if (shown(value).kind === 'dict') run.collector.maps.add(made);
    if (/^(prompts|resources|json_schema|response_format)$/i.test(key)) markNonTool(value, run);
    if ((key === 'function' || key === 'Function') && made.entries.size <= 4)
      run.collector.wrapped.add(value);
  }
}

function call(given: EvaluatedCall): Value | undefined {
  const { callee, name, args, at, run } = given;
  if (
    NOT_TOOLS.test(name) &&
    !namesTool(name) &&
    /^(add|register|define|create|generate|stream|prompt|resource)|^[A-Z]/.test(name)
  ) {
    if (!/schema/i.test(name)) for (const arg of args) run.collector.nonTools.add(arg);
    return undefined;
  }
  if (callee.kind === 'class') return undefined;
  const options = optionsOf(given);
  if (!isCandidate(options) || (given.named.size === 0 && !namesTool(name))) return undefined;
  sight(options, at, run, namesTool(name) ? name : '');
  // A dependency's constructor is taken to keep what it is given.
  return callee.kind === 'unknown' && options.entries.has('name') && /^[A-Z]|^(define|create|make)/.test(name)
    ? options
    : undefined;
}

export const byShape: Framework = {
  marker: {
    test: (text) =>
      DESCRIPTION.test(text) &&
      (OWN_SCHEMA.test(text) || TOOL_CLASS.test(text) || (ANY_SCHEMA.test(text) && ABOUT_TOOLS.test(text))),
  },
  object,
  call,
};
