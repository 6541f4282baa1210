// A definition whose name, description and schema are not all in one object.

import type { Run } from '../evaluator/run.ts';
import type { Module, SourceFile } from '../tree.ts';
import { dict, nameOf, shown, text, type Dict, type EvaluatedCall, type Value } from '../values.ts';
import { isToolName, namesTool } from './by-shape.ts';
import { ANY_SCHEMAS, folded, partsOf, TOOL_SCHEMAS } from './fields.ts';

function hasField({ entries }: Dict, names: readonly string[]): boolean {
  return [...entries.keys()].some((key) => names.includes(folded(key)));
}

/** The SDK's own form of a tool without its name. `schemas` are the fields that may hold its parameters. */
export function isConfig(value: Value | undefined, schemas: readonly string[] = TOOL_SCHEMAS): value is Dict {
  return (
    value?.kind === 'dict' &&
    !hasField(value, ['name']) &&
    hasField(value, ['description']) &&
    hasField(value, schemas)
  );
}

/** Adds the tool that has the fields of all the `parts`, and that `value` stands for. */
export function addJoined(
  parts: readonly Dict[],
  value: Dict,
  { at, run }: Pick<EvaluatedCall, 'at' | 'run'>,
): void {
  const read = (): ReturnType<typeof partsOf> =>
    partsOf(
      dict(
        parts.flatMap(({ entries }) => [...entries]),
        parts.flatMap(({ rest }) => rest),
      ),
      at,
      run,
    );
  run.collector.addTool({ at, value, certain: false, read });
}

export function named(name: Value): Dict {
  return dict([['name', name]]);
}

/** A name and a description, without a schema. */
function isHeading(value: Value): value is Dict {
  return (
    value.kind === 'dict' &&
    isToolName(value.entries.get('name')) &&
    hasField(value, ['description']) &&
    !hasField(value, [...TOOL_SCHEMAS, ...ANY_SCHEMAS])
  );
}

const HEADING_KEYS = ['definition', 'metadata', 'meta', 'info', 'tool'];
const SCHEMA_KEYS = ['schema', ...TOOL_SCHEMAS];
const IN_TOOLS = /tool/i;

/** `{ name, config: { description, inputSchema } }` and `{ metadata: { name, description }, schema }`. */
export function addSplitObject(made: Dict, run: Run): void {
  const { entries, at } = made;
  if (!at || entries.has('description')) return;
  const name = entries.get('name');
  if (name) {
    const config = isToolName(name) ? [...entries.values()].find((one) => isConfig(one)) : undefined;
    if (config) addJoined([config, named(name)], made, { at, run });
    return;
  }
  const heading = HEADING_KEYS.flatMap((key) => entries.get(key) ?? []).find(isHeading);
  if (heading && hasField(made, SCHEMA_KEYS) && IN_TOOLS.test(at.file.path))
    addJoined([made, heading], made, { at, run });
}

/** A module that exports the parts of one tool, for a loader that finds it by its folder. */
export function addToolModule(file: SourceFile, { exports }: Module, run: Run): void {
  const scope = run.modules.get(file.path);
  const made = dict(
    [...(exports ?? [])].flatMap(([name, local]) => {
      const value = scope?.values.get(local);
      return value ? [[name, value] as const] : [];
    }),
  );
  if (!IN_TOOLS.test(file.path) || !hasField(made, [...SCHEMA_KEYS, 'parameters'])) return;
  const heading = [made, ...HEADING_KEYS.flatMap((key) => made.entries.get(key) ?? [])].find((one) =>
    one === made ? hasField(made, ['description']) && hasField(made, ['name', 'toolname']) : isHeading(one),
  );
  if (heading?.kind !== 'dict') return;
  const name = shown(partsOf(heading, { file, start: 0, end: 0 }, run).name);
  const at = name?.kind === 'text' ? name.pieces[0] : undefined;
  if (at) addJoined([made, heading], heading, { at, run });
}

/** `@Tool({ description, parameters })` on a method, whose name the tool takes. */
export function addDecoratedMethod(call: EvaluatedCall): void {
  const {
    callee,
    args: [method],
    decorates,
  } = call;
  const config = callee.kind === 'unknown' ? callee.args?.[0] : undefined;
  if (!decorates || method?.kind !== 'function' || !method.node.method || !namesTool(nameOf(callee))) return;
  if (isConfig(config, ['description']))
    addJoined([config, named(text(nameOf(method), [method.node.at]))], config, call);
}
