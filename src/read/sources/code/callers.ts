import { groupBy } from '../../../model/collections.ts';
import type { ToolDeclaration } from './definitions/declarations.ts';
import type { Run } from './evaluator/run.ts';
import type { Value } from './values.ts';

function inputsOf(value: Value): readonly (Value | undefined)[] {
  if (value.kind === 'choice') return value.options;
  if (value.kind === 'text') return value.gaps;
  return value.kind === 'unknown' ? [value.of, ...(value.args ?? [])] : [];
}

/** The names of the functions whose parameters a value depends on. */
function functionsBehind(values: readonly Value[]): string[] {
  const names: string[] = [];
  const queue = new Set(values);
  for (const value of queue) {
    if (value.kind === 'unknown' && value.parameterOf?.name) names.push(value.parameterOf.name);
    for (const input of inputsOf(value)) if (input) queue.add(input);
  }
  return names;
}

const SEARCHABLE_NAME = /^\w{3,}$/;
/** Following one of these would take in most of a program. */
const COMMON_NAME = /^(main|init|constructor|call|run|get|default|start|New)$/;

/**
 * The functions whose callers are worth exploring. A caller may supply a definition's missing parts, put a
 * factory's result under the key that names it, or show that two tools of one name share a server. After the
 * `first` level only names are followed, since each level takes in more of the program.
 */
export function functionsToFollow(run: Run, declared: ToolDeclaration[], first: boolean): string[] {
  const namesakes = [...groupBy(declared, ({ tool }) => tool.name).values()].filter(
    (group) => group.length > 1,
  );
  const servers = namesakes
    .flat()
    .flatMap(({ occurrences }) => occurrences.flatMap(({ server }) => server ?? []));
  const parts = declared
    .filter(({ tool }) => tool.unresolved.length > 0)
    .flatMap(({ occurrences }) =>
      occurrences.flatMap(({ parts: { description, inputSchema } }) =>
        [description ?? [], inputSchema ?? []].flat(),
      ),
    );
  const namedByVariable = declared.flatMap(({ occurrences }) =>
    occurrences.filter(({ namedBy }) => namedBy === 'variable'),
  );
  const names = [
    ...functionsBehind([
      ...run.collector.toolNames,
      ...(first ? [...run.collector.agentTools, ...parts, ...servers] : []),
    ]),
    ...namedByVariable.map(({ name }) => name.text),
  ];
  return names.filter((name) => SEARCHABLE_NAME.test(name) && !COMMON_NAME.test(name));
}
