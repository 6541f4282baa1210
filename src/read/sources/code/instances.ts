// What exploring does to instances, where the calls that the program makes on them were not traced.

import { codeAt } from './comments.ts';
import { enter } from './evaluator/calls.ts';
import { branches } from './evaluator/choices.ts';
import { lineage } from './evaluator/classes.ts';
import { property } from './evaluator/members.ts';
import type { Run } from './evaluator/run.ts';
import type { Lead } from './followed.ts';
import { wrappersOf } from './frameworks/own-wrappers.ts';
import { methodsOf, topLevelOf } from './outline.ts';
import type { FunctionExpr } from './tree.ts';
import { isNothing, unknown, type Class, type Dict } from './values.ts';

/** Code that names a tool after its class. */
export const CLASS_NAME: RegExp = /\b(?:cls|__class__)\.__name__|\bconstructor\.name\b/;

/** A base that names tools after their classes is no tool itself. */
export function isForSubclasses({ at }: FunctionExpr, type: Class, { toExplore }: Run): boolean {
  return (
    CLASS_NAME.test(codeAt(at)) && toExplore.some((one) => one.kind === 'class' && one.bases.includes(type))
  );
}

/** A field that starts empty and that a method sets, such as the server, may hold anything when another runs. */
export function forgetLateFields(instance: Dict, type: Class): void {
  const methods = lineage(type)
    .flatMap(({ node }) => methodsOf(node))
    .filter(({ name }) => name !== 'constructor');
  for (const [name, value] of instance.entries) {
    if (!isNothing(value) || !/^#?\w+$/.test(name)) continue;
    const assignment = new RegExp(String.raw`\b(?:this|self)\.${name}\s*(?:\?\?|\|\|)?=(?!=)`);
    const setter = methods.find((method) => assignment.test(codeAt(method.value.at)));
    if (setter) instance.entries.set(name, unknown(setter.value.at));
  }
}

/** The methods of a lead that is a class, or a Go struct with methods in its file. */
function methodsOfLead({ name, home }: Lead, run: Run): FunctionExpr[] {
  return topLevelOf(home, run.project)
    .flatMap((one) =>
      one.local.startsWith(`${name}.`) ? [one] : one.local === name ? methodsOf(one.value) : [],
    )
    .flatMap(({ value }) => (value.kind === 'function' ? [value] : []));
}

function hasWords({ entries }: Dict): boolean {
  return [...entries.values()].some((value) => value.kind === 'text' && /\w \w/.test(value.text));
}

/** Runs a wrapper class's defining methods on each of its instances, if no call of them was seen to give a tool. */
export function runOnInstances(
  run: Run,
  leads: readonly Lead[],
  isDefining: (node: FunctionExpr) => boolean,
): void {
  const traced = new Set(
    run.collector.tools.flatMap(({ frames }) => frames.filter(({ at }) => at).map(({ node }) => node)),
  );
  const untraced = leads
    .flatMap((lead) => (lead.isWrapper ? methodsOfLead(lead, run) : []))
    .filter((node) => node.name !== 'constructor' && !traced.has(node) && isDefining(node));
  const instances =
    untraced.length > 0 ? [...wrappersOf(run).instances].filter(([made]) => hasWords(made)) : [];
  for (const node of new Set(untraced)) {
    for (const [instance, making] of instances) {
      run.task(node.at, () => {
        run.context.instance = making;
        const method = property(instance, node.name ?? '', node.at);
        if (method?.kind === 'function' && method.node === node)
          branches<unknown>(run, node.at, [() => enter(method), () => undefined]);
      });
    }
  }
}
