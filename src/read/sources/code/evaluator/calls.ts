import type { Builtin, Language } from '../languages/types.ts';
import { CODE_LIMITS, LimitReached } from '../limits.ts';
import { written, type FunctionExpr, type Param, type Site } from '../tree.ts';
import {
  dict,
  isNothing,
  list,
  nameOf,
  NOTHING,
  originOf,
  shown,
  unknown,
  type EvaluatedCall,
  type Func,
  type Unknown,
  type Value,
} from '../values.ts';
import { branches, either } from './choices.ts';
import { instantiate, superOf } from './classes.ts';
import { evaluate } from './expressions.ts';
import type { Frame, Run } from './run.ts';
import type { LexicalScope } from './scope.ts';
import { execute } from './statements.ts';

export const NO_NAMES: EvaluatedCall['named'] = new Map();

export function callOf(callee: Value, args: Value[], at: Site, run: Run): EvaluatedCall {
  return { callee, name: '', receiver: undefined, args, named: NO_NAMES, types: [], at, run };
}

export function apply(callee: Value, args: Value[], at: Site, run: Run): Value {
  return invoke(callOf(callee, args, at, run));
}

export function invoke(call: EvaluatedCall): Value {
  const { callee, at, run } = call;
  if (callee.kind === 'choice') {
    const options = callee.options.filter((option) => !isNothing(option));
    const sides = options.map((option) => () => invoke({ ...call, callee: option }));
    return either(branches(run, callee.at, sides), callee.at);
  }
  if (callee.kind === 'native') return callee.call?.(call) ?? unknownResult(call);
  call.name = nameOf(callee) || call.name;
  if (callee.kind === 'unknown' && callee.name) call.receiver ??= callee.of;
  const last = call.args.at(-1);
  if (last?.kind === 'function' && (call.decorates || call.args.length > 2) && /tool$/i.test(call.name))
    run.handlers.add(last.node);
  for (const framework of at.file.language.frameworks) {
    const result = framework.call?.(call);
    if (result) return result;
  }
  const result = resultOf(call) ?? unknownResult(call);
  if (result.kind === 'function') result.madeBy = call;
  return result;
}

function resultOf(call: EvaluatedCall): Value | undefined {
  const { callee } = call;
  switch (callee.kind) {
    case 'function':
      return inline(callee, call);
    case 'class':
      return instantiate(callee, call);

    case 'unknown':
      return builtin(callee, call.at.file.language)?.(call);
    default:
      return undefined;
  }
}

function builtin({ origin, name }: Unknown, language: Language): Builtin | undefined {
  if (origin === undefined) return undefined;
  const { library } = language;
  return library.get(origin) ?? library.get(`*.${name}`) ?? language.conventionalFunction?.(name ?? '');
}

export function unknownResult({ callee, args, named, at }: EvaluatedCall): Unknown {
  const origin = originOf(callee);
  return { kind: 'unknown', at, of: callee, args, named, origin: origin ? `${origin}()` : undefined };
}

const topical = new WeakMap<FunctionExpr, boolean>();

function isTopical(node: FunctionExpr): boolean {
  if (!topical.has(node)) {
    const isBuilder = /regist|descri|schema|instruction|prompt|param|server/i.test(node.name ?? '');
    topical.set(
      node,
      isBuilder ||
        /tool(?!_?(call|result|error|use|name))|agent\b|\.mount\(/i.test(`${node.name} ${written(node.at)}`),
    );
  }
  return topical.get(node) ?? false;
}

/**
 * Runs a function of the repository. Most of a program has nothing to do with definitions, so a call is given
 * up unless it keeps finding some. A function that says nothing of them may make few calls of its own, and is
 * not run at all if it waits on I/O.
 */
export function inline(callee: Func, call: EvaluatedCall): Value | undefined {
  const { context, steps } = call.run;
  const { node } = callee;
  const depth = context.frames.filter((frame) => frame.node === node).length;
  if (depth >= CODE_LIMITS.recursion || context.frames.length > CODE_LIMITS.callDepth) return undefined;
  // Recursion that has nothing known to work through would never reach its end.
  if (depth > 0 && call.args.every((arg) => shown(arg).kind === 'unknown')) return undefined;
  if (!isTopical(node)) {
    const asides = context.frames.filter(
      (frame) => frame.at && frame.node?.name && !isTopical(frame.node),
    ).length;
    if (asides >= CODE_LIMITS.asideDepth || (node.async && node.at.end - node.at.start > 200))
      return undefined;
  }
  const { costly, collector } = call.run;
  const isBlind = call.args.some((arg) => shown(arg).kind === 'unknown');
  if (isBlind && costly.has(node)) return undefined;
  const [spare, seen] = [
    Math.max(0, context.deadline - steps - CODE_LIMITS.callSteps),
    collector.likelyTools,
  ];
  context.deadline -= spare;
  let result: Value | undefined;
  try {
    result = enter(callee, call);
  } catch (error) {
    if (!(error instanceof LimitReached) || spare === 0) throw error;
  } finally {
    context.deadline = Math.min(context.deadline + spare, context.limit);
    const isFruitless =
      collector.likelyTools === seen &&
      shown(result)?.kind !== 'native' &&
      result?.kind !== 'text' &&
      result?.kind !== 'dict';
    if (isBlind && isFruitless && call.run.steps - steps > CODE_LIMITS.costlySteps) costly.add(node);
  }
  return result;
}

/** Without a call, every parameter is unknown. */
export function enter(callee: Func, given?: EvaluatedCall): Value {
  const { node, self, home, preset } = callee;
  const call =
    given && preset
      ? { ...given, args: [...preset.args, ...given.args], named: new Map([...preset.named, ...given.named]) }
      : given;
  const scope = callee.scope.child();
  const { run } = scope;
  if (node.method)
    scope.values.set('this', self ?? anyOf(node.receiver && evaluate(node.receiver, scope), node.at));
  if (home && self) scope.values.set('super', superOf(home, self));
  const frame: Frame = { node, at: call?.at, returned: [], branch: run.context.branch };
  const { frames } = run.context;
  frames.push(frame);
  run.called.add(node);
  try {
    node.typeParams?.forEach((name, index) => scope.values.set(name, call?.types[index] ?? unknown(node.at)));
    node.params.forEach((param, index) => {
      scope.values.set(
        param.name,
        call ? passed(param, index, node, call, scope) : anyArgument(param, node, scope),
      );
    });
    if (!execute(node.body(), scope)) frame.returned.push(NOTHING);
    return either(frame.returned, frame.left ?? node.at);
  } finally {
    frames.pop();
  }
}

function passed(
  param: Param,
  index: number,
  node: FunctionExpr,
  call: EvaluatedCall,
  scope: LexicalScope,
): Value {
  if (param.rest === 'positional') return list(call.args.slice(index));
  if (param.rest === 'named') {
    return dict([...call.named].filter(([name]) => !node.params.some((other) => other.name === name)));
  }
  const afterRest = node.params.slice(0, index).some((other) => other.rest);
  const given = call.named.get(param.name) ?? (afterRest ? undefined : call.args[index]);
  if (given && !(given.kind === 'scalar' && given.value === undefined)) return given;
  if (call.named.has('**')) return anyArgument(param, undefined, scope);
  return param.initial ? evaluate(param.initial, scope) : NOTHING;
}

export function anyArgument(param: Param, parameterOf: FunctionExpr | undefined, scope: LexicalScope): Value {
  const any = {
    ...anyOf(param.type && !param.rest ? evaluate(param.type, scope) : undefined, param.at),
    parameterOf,
  };
  const initial = param.initial && evaluate(param.initial, scope);
  return initial && !isNothing(initial) ? either([initial, any], param.at) : any;
}

/** Some value of a declared type. */
export function anyOf(declared: Value | undefined, at: Site): Unknown {
  const type = declared?.kind === 'unknown' && declared.name === '*' ? declared.args?.[0] : declared;
  const origin = originOf(type);
  return unknown(at, {
    origin: origin ? `${origin}()` : undefined,
    struct: type?.kind === 'class' && type.node.open ? type : undefined,
  });
}
