// The functions that the MCP SDK and FastMCP refuse or misread, by version. conformance/ holds each case against them.

import type { ToolParts } from '../../../definitions/collector.ts';
import { optionsOf, partsOf } from '../../../frameworks/fields.ts';
import {
  acrossVersions,
  caveatOfConditions,
  doubted,
  withFaults,
  type Fault,
} from '../../../publishing/faults.ts';
import { ANY_VERSION, type AtLeast } from '../../../publishing/versions.ts';
import type { Param } from '../../../tree.ts';
import { argument, originOf, type EvaluatedCall, type Func } from '../../../values.ts';
import { declaredParameters, type Decoration } from '../functions.ts';
import { hasWrittenSignature, replacementOf, unwrapped } from '../signatures.ts';
import { pythonRange } from '../versions.ts';

/** The versions of `fastmcp` that parted from the SDK's behaviour. */
const FASTMCP_SINCE = { refusesVariadics: '2.2.8', takesBareDecorator: '2.7.0' } as const;

const BARE_DECORATOR: Fault = {
  key: 'decorator',
  effect: 'start',
  problem: 'is given to `tool` itself, and this version takes it only through `tool()`.',
  remedy: 'Write `@mcp.tool()`, with the brackets.',
};

function variadicFault({ name, rest }: Param, wrapper: Func | undefined, isRefused: boolean): Fault {
  const written = `\`${rest === 'named' ? '**' : '*'}${name}\``;
  const outcome = isRefused ? 'which FastMCP refuses' : 'which the SDK publishes as a required parameter';
  return {
    key: 'variadic',
    effect: isRefused ? 'start' : 'distorted',
    problem: wrapper
      ? `is a decorator's wrapper, without \`functools.wraps\`. It takes ${written}, ${outcome}.`
      : `takes ${written}, ${outcome}.`,
    remedy: wrapper
      ? 'Put `@functools.wraps(func)` on the wrapper, so that the name, docstring and signature are kept.'
      : 'Name each parameter, or take a `dict`.',
  };
}

function underscoreFault({ name }: Param): Fault {
  return {
    key: 'underscore',
    effect: 'start',
    path: ['properties', name],
    problem: 'starts with an underscore, which the SDK refuses.',
    remedy: 'Rename the parameter.',
  };
}

export interface PublishedFunction {
  func: Func;
  /** Whether `*args` and `**kwargs` are published as parameters. */
  listsVariadics: boolean;
  faults: (Fault | undefined)[];
}

/** The function that the server is given, and what is wrong with it. */
export function publishedFunction(decoration: Decoration, call: EvaluatedCall): PublishedFunction {
  const [, sdk] = /^(mcp|fastmcp)\./.exec(originOf(decoration.callee)) ?? [];
  if (!sdk) return { func: decoration.func, listsVariadics: false, faults: [] };
  const range = pythonRange(sdk, call.at.file.path, call.run.project) ?? ANY_VERSION;
  const since = (feature: keyof typeof FASTMCP_SINCE, atLeast: AtLeast): boolean =>
    sdk === 'fastmcp' && atLeast(range, FASTMCP_SINCE[feature]);

  const wrapper = replacementOf(decoration.func);
  const func = wrapper ?? decoration.func;
  const params = hasWrittenSignature(func) ? declaredParameters(unwrapped(func)) : [];
  const variadic = params.find(({ rest }) => rest);
  const isBare =
    call.name === 'tool' && decoration.callee === call.callee && call.args[0]?.kind === 'function';
  const variadics =
    variadic &&
    acrossVersions((atLeast) => variadicFault(variadic, wrapper, since('refusesVariadics', atLeast)));
  const faults = [
    acrossVersions((atLeast) =>
      isBare && !since('takesBareDecorator', atLeast) ? BARE_DECORATOR : undefined,
    ),
    variadics,
    ...params.filter(({ name }) => sdk === 'mcp' && name.startsWith('_')).map(underscoreFault),
  ];
  return {
    // A server that refuses the wrapper publishes nothing, so the tool keeps the name that its author meant.
    func: variadics?.effect === 'start' ? decoration.func : func,
    listsVariadics: variadics?.effect === 'distorted',
    faults: faults.map((fault) => doubted(fault, range === ANY_VERSION)),
  };
}

const TOOL_CLASS = /^mcp(\.types)?\.Tool$/;

const MODEL_AS_SCHEMA: Fault = {
  key: 'kind',
  effect: 'list',
  problem: 'has a class as its schema, and `Tool` takes only a dict.',
  remedy: 'Pass `Model.model_json_schema()`.',
};

/** A list handler's `Tool(...)` is otherwise known by its shape, which takes a model for its schema. */
export function addRefusedTool(call: EvaluatedCall): void {
  const { callee, at, run } = call;
  if (
    !TOOL_CLASS.test(originOf(callee)) ||
    argument(call, -1, 'inputSchema', 'input_schema')?.kind !== 'class'
  )
    return;
  const caveat = caveatOfConditions(run);
  const read = (): ToolParts => {
    const parts = partsOf(optionsOf(call), at, run);
    const fault = doubted(
      MODEL_AS_SCHEMA,
      (pythonRange('mcp', at.file.path, run.project) ?? ANY_VERSION) === ANY_VERSION,
    );
    return { ...parts, inputSchema: parts.inputSchema && withFaults(parts.inputSchema, [caveat(fault)]) };
  };
  run.collector.addTool({ at, certain: true, read });
}
