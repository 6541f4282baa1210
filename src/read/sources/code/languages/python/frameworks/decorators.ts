// A decorator whose name ends in `tool`, from the repository itself or from a framework not known here.

import type { ToolParts } from '../../../definitions/collector.ts';
import { isToolName } from '../../../frameworks/by-shape.ts';
import { annotationsOf, fieldsOf } from '../../../frameworks/fields.ts';
import { isRegistration, wrappersOf } from '../../../frameworks/own-wrappers.ts';
import { dict, type EvaluatedCall, type Dict, type Func, type Value } from '../../../values.ts';
import type { Framework } from '../../types.ts';
import { decorationOf, functionParts } from '../functions.ts';

/** Ends in `tool`, and says nothing of calling or observing one. */
const DECORATOR_NAME = /^(?!.*(call|handle|track|trace|log|wrap|instrument|on_))(\w+_)?tool$/;

function addCandidate(func: Func, args: Value[], options: Dict, { at, run }: EvaluatedCall): void {
  const read = (): ToolParts => {
    const option = fieldsOf(options, at, run);
    const parts = functionParts(func, { titles: 'none', inline: false });
    const schema =
      option('inputschema', 'parameters', 'schema') ??
      args.find((arg) => arg.kind === 'dict' || arg.kind === 'class');
    return {
      name: option('name', 'toolname') ?? args.slice(0, 1).find(isToolName) ?? parts.name,
      description:
        option('description') ??
        args.find((arg) => arg.kind === 'text' && /\s/.test(arg.text)) ??
        parts.description,
      inputSchema: (schema && at.file.language.schema(schema, run)) ?? parts.inputSchema,
      annotations: annotationsOf(option('annotations'), at, run),
    };
  };
  run.collector.addTool({ at, value: func, certain: false, read });
}

/** A registration that is given no known function may be a wrapper's, whose users give it one. */
function noteWrapper({ callee, name, args, named, run }: EvaluatedCall): void {
  if (!isRegistration(callee) && !(name === 'from_function' && callee.kind === 'unknown')) return;
  wrappersOf(run).passedOn.push(...args, ...named.values());
}

export const decorators: Framework = {
  marker: /^[ \t]*@[\w.]*tool\b/m,
  call: (call) => {
    const decoration = decorationOf(call);
    if (!decoration) noteWrapper(call);
    if (!decoration || !call.decorates) return undefined;
    const maker = call.callee.kind === 'function' ? call.callee.madeBy : undefined;
    if (maker && DECORATOR_NAME.test(maker.name))
      addCandidate(decoration.func, maker.args, dict(maker.named), call);
    else if (DECORATOR_NAME.test(call.name))
      addCandidate(decoration.func, decoration.args, decoration.options, call);
    return undefined;
  },
};
