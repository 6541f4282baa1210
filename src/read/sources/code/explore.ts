import { InputError } from '../../../model/errors.ts';
import { memoized } from '../../../model/memo.ts';
import { anyArgument, callOf, enter } from './evaluator/calls.ts';
import { classMember, instantiate, lineage, sharedField } from './evaluator/classes.ts';
import { moduleScope } from './evaluator/modules.ts';
import type { Run } from './evaluator/run.ts';
import type { Language } from './languages/types.ts';
import { written, type ClassExpr, type FunctionExpr, type Site } from './tree.ts';
import type { Class, Func, Value } from './values.ts';

/** How many closures of one function are explored. */
const MAX_CLOSURES = 200;

/** Functions that answer a tool's calls, and so declare nothing. */
const HANDLER_NAME = /^(execute|handler?|_a?run|(handle_)?call_tool)$/;

export function isMarked(text: string, language: Language): boolean {
  return language.frameworks.some((framework) => framework.marker.test(text));
}

const hasMarker = memoized(({ at }: FunctionExpr | ClassExpr) => isMarked(written(at), at.file.language));

/**
 * Runs each root file. Then runs, with unknown arguments, each of its functions and classes that a marker or
 * `followed` matches. So no entry point is needed, and a tool behind a flag is found. Returns what it skipped.
 */
export function explore(run: Run, languages: ReadonlyMap<string, Language>, followed: RegExp): Site[] {
  for (const [path, language] of languages) {
    const { file, module } = run.project.parsed(path, language) ?? {};
    if (!file || !module) continue;
    if (!(module instanceof InputError)) moduleScope(file, module, run);
    else if (isMarked(file.text, language)) throw module;
  }
  const skipped = new Set<Site>();
  const isWorthwhile = (node: FunctionExpr | ClassExpr): boolean => {
    if (node.kind === 'function' && (run.handlers.has(node) || HANDLER_NAME.test(node.name ?? '')))
      return false;
    if (hasMarker(node) || followed.test(written(node.at))) return true;
    if (node.kind === 'class' || !run.called.has(node)) skipped.add(node.at);
    return false;
  };
  const counts = new Map<unknown, number>();
  for (const made of run.toExplore) {
    const count = counts.get(made.node) ?? 0;
    if (count >= MAX_CLOSURES || !isWorthwhile(made.node)) continue;
    counts.set(made.node, count + 1);
    if (made.kind === 'class') exploreClass(made, isWorthwhile, run);
    else if (!needsNoExploring(made, count, run)) run.task(made.node.at, () => enter(made));
  }
  for (const work of run.collector.afterwards) work();
  return [...skipped];
}

/** A function with parameters is explored once even if it was called: that call may have switched tools off. */
function needsNoExploring({ node }: Func, count: number, run: Run): boolean {
  return run.called.has(node) && (node.params.length === 0 || count > 0);
}

function exploreClass(type: Class, isWorthwhile: (node: FunctionExpr) => boolean, run: Run): void {
  const { at, fields } = type.node;
  const instance = run.task(at, () => {
    for (const field of fields) if (field.value?.kind === 'decorated') sharedField(type, field);
    const constructor = classMember(lineage(type), 'constructor', type, at);
    const params = constructor?.kind === 'function' ? constructor.node.params : [];
    const args = params.map((param) =>
      anyArgument(param, { ...(constructor as Func).node, name: type.node.name }, type.scope),
    );
    return instantiate(type, callOf(type, args, at, run));
  });
  if (!instance) return;
  const methods = lineage(type).flatMap((one) =>
    one.node.fields.filter((field) => field.shared && !field.getter && field.value?.kind === 'function'),
  );
  for (const name of new Set(methods.map((field) => field.name))) {
    const method: Value | undefined =
      name === 'constructor' ? undefined : classMember(lineage(type), name, instance, at);
    if (method?.kind === 'function' && isWorthwhile(method.node))
      run.task(method.node.at, () => enter(method));
  }
}
