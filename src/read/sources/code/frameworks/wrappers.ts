// Definitions that are known by how a helper is given them, whether or not the helper's code can be run.

import type { Run } from '../evaluator/run.ts';
import type { Framework } from '../languages/types.ts';
import type { Site } from '../tree.ts';
import { present, shown, stringOf, unknown, type Dict, type EvaluatedCall, type Value } from '../values.ts';
import { isToolName, namesTool } from './by-shape.ts';
import { fieldsOf, schemaOf, TOOL_SCHEMAS } from './fields.ts';
import { allOf, anyOf } from './markers.ts';
import { callOfWrapperMethod, wrappersOf } from './own-wrappers.ts';
import { addDecoratedMethod, addJoined, addSplitObject, isConfig, named } from './split-definitions.ts';

/** `TOOL_DESCRIPTION` or `tools.search.description`. */
const MESSAGE_KEY = /^[A-Z][\w.-]*$|^\w+(\.\w+)+$/;
const TRANSLATOR_NAME = /^(t|tr|translate)$/;

/** `t('KEY', 'The default text')`. */
function translation({ name, args: [key, fallback, ...more] }: EvaluatedCall): Value | undefined {
  const isKey = MESSAGE_KEY.test(stringOf(key) ?? '');
  return TRANSLATOR_NAME.test(name) && isKey && shown(fallback)?.kind === 'text' && more.length === 0
    ? fallback
    : undefined;
}

/** A function that takes a tool's name to run it or report on it. */
const USES_A_TOOL = /^(call|run|exec|invoke|handle|log|track|report|record|emit|with)|error/i;
const MAKES_A_TOOL = /^(new|create|make|define|must)/i;
/** What else takes a name, a description and a schema. */
const DECLARES_OTHERS = /prompt|resource|command|route|option|step|workflow|event|elicit/i;

/** `helper('name', config, handler)` and `helper('name', 'Description', schema, handler)`, perhaps after a server. */
function positional({ callee, name: helper, args, at, run }: EvaluatedCall): void {
  const start = args.findIndex((arg) => arg.kind === 'text');
  const [name, ...rest] = args.slice(start);
  if (!name || start < 0 || start > 1 || !isToolName(name) || USES_A_TOOL.test(helper)) return;
  const saysTool = namesTool(helper);
  if (!saysTool && DECLARES_OTHERS.test(helper)) return;
  const hasHandler = rest.some((arg) => arg.kind === 'function');
  const config = rest.find((arg) => isConfig(arg, saysTool && hasHandler ? ['description'] : TOOL_SCHEMAS));
  // A framework may have taken the call already.
  if (config?.kind === 'dict' && run.collector.tools.at(-1)?.at !== at)
    return addJoined([config, named(name)], config, { at, run });

  const description = rest
    .filter((arg) => shown(arg).kind === 'text')
    .toSorted((a, b) => length(b) - length(a))[0];
  // Under any other name, the helper's own code says what it does. Where there is none, the arguments must.
  const isUnknownHelper = callee.kind === 'unknown' && !callee.origin && hasHandler;
  if (!description || !(saysTool || (isUnknownHelper && description === rest[0] && rest.length > 2))) return;
  const schema =
    rest.find((arg) => arg.kind !== 'function' && at.file.language.schema(arg, run)) ??
    rest.find((arg) => saysTool && at.file.language.schema(arg, run));
  // A dependency makes the schema of what else it is given.
  const isOfDependency = callee.kind === 'unknown' && saysTool && hasHandler && description === rest[0];
  if (!schema && !(isOfDependency && MAKES_A_TOOL.test(helper))) return;
  const inputSchema = (): Value | undefined =>
    schemaOf(schema ?? unknown(at, { args: rest.slice(1) }), at, run);
  run.collector.addTool({
    at,
    certain: false,
    read: () => ({ name, description, inputSchema: inputSchema() }),
  });
}

function length(value: Value): number {
  const first = shown(value);
  return first.kind === 'text' ? first.text.length : 0;
}

function object(made: Dict, run: Run): void {
  const { entries, at } = made;
  if (!at || at.file.path.endsWith('.json')) return;
  addSplitObject(made, run);
  if (made.type?.kind === 'class')
    wrappersOf(run).instances.set(made, { at, frames: [...run.context.frames] });
  const options = entries.get('serverOptions');
  const value = options && present(fieldsOf(options, at, run)('instructions'));
  if (value?.kind === 'text') wrappersOf(run).instructions.push({ value, at, server: made });
}

/** Adds the instructions among wrappers' options that no server was seen to get. */
export function addOptionalInstructions(run: Run): void {
  const { instructions } = run.collector;
  const piecesOf = ({ value }: { value: Value }): Site[] => {
    const first = shown(value);
    return first.kind === 'text' ? first.pieces : [];
  };
  for (const one of wrappersOf(run).instructions) {
    const known = instructions.flatMap(piecesOf);
    if (!piecesOf(one).some((piece) => known.includes(piece))) instructions.push(one);
  }
}

/** As `defineTool<T>(server, 'name',`, where the type and the server are optional. */
const CALL_WITH_TOOL_NAME =
  /(?:\btool|Tool|_tool)\w{0,30}(?:<[^\n(]{0,200}>|\[[^\n(]{0,200}\])?\(\s*(?:\w+,\s*)?["'`][\w.-]+["'`]\s*,/;
/** As `helper('name', 'Some words', { a: z.string() }`. */
const NAME_WORDS_AND_SHAPE = /\(\s*["'][\w.-]+["'],\s*["'`][^\n]+ [^\n]+["'`],\s*(?:\{\s*\w+:\s*)?z\./;
/** A server's method that is handed on without being called. */
const METHOD_AS_VALUE =
  /\.(?:registerTool|addTool|add_tool)\b(?!\s*[(<])|\.tool\.(?:bind|call|apply)\b|partial\(\s*[\w.]+\.tool\b/;
/** A Go server, or one whose class is renamed. Its file may leave every registration to others. */
const NEW_SERVER = /\bNewMCPServer\(|\bmcp\.NewServer\(|\bMcpServer(?: as|:) \w/;

export const wrappers: Framework = {
  marker: anyOf(
    CALL_WITH_TOOL_NAME,
    NAME_WORDS_AND_SHAPE,
    METHOD_AS_VALUE,
    NEW_SERVER,
    allOf(/\bserverOptions\b/, /\binstructions\b/),
  ),
  object,
  call: (call) => {
    positional(call);
    addDecoratedMethod(call);
    return translation(call) ?? callOfWrapperMethod(call);
  },
};
