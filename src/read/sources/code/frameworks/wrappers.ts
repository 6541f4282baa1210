// In-house helpers that take a name, a description and a schema or handler by position, and ones that translate.

import type { Framework } from '../languages/types.ts';
import { shown, stringOf, type EvaluatedCall, type Value } from '../values.ts';
import { isToolName, namesTool } from './by-shape.ts';
import { schemaOf } from './fields.ts';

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

function positional({ name: callee, args, at, run }: EvaluatedCall): void {
  const start = args.findIndex((arg) => arg.kind === 'text');
  if (start < 0 || start > 1 || !namesTool(callee) || !isToolName(args[start])) return;
  if (USES_A_TOOL.test(callee)) return;
  const rest = args.slice(start + 1);
  const description = rest
    .filter((arg) => shown(arg).kind === 'text')
    .toSorted((a, b) => length(b) - length(a))[0];
  const schema =
    rest.find((arg) => arg.kind !== 'function' && at.file.language.schema(arg, run)) ??
    rest.find((arg) => at.file.language.schema(arg, run));
  if (!description || !schema) return;
  run.collector.addTool({
    at,
    certain: false,
    read: () => ({ name: args[start], description, inputSchema: schemaOf(schema, at, run) }),
  });
}

function length(value: Value): number {
  const first = shown(value);
  return first.kind === 'text' ? first.text.length : 0;
}

/** As `defineTool<T>(server, 'name',`, where the type and the server are optional. */
const CALL_WITH_TOOL_NAME =
  /(?:\btool|Tool)\w{0,30}(?:<[^\n(]{0,200}>|\[[^\n(]{0,200}\])?\(\s*(?:\w+,\s*)?["'`][\w.-]+["'`]\s*,/;

export const wrappers: Framework = {
  marker: CALL_WITH_TOOL_NAME,
  call: (call) => {
    positional(call);
    return translation(call);
  },
};
