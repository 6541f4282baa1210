import { groupBy } from '../../../model/collections.ts';
import type { ToolDeclaration } from './definitions/declarations.ts';
import type { Run } from './evaluator/run.ts';
import type { Value } from './values.ts';

/** The names of the functions whose parameters a value depends on. */
function functionsBehind(values: readonly Value[]): string[] {
  const names: string[] = [];
  const queue = new Set(values);
  for (const value of queue) {
    if (value.kind === 'unknown' && value.parameterOf?.name) names.push(value.parameterOf.name);
    const inputs =
      value.kind === 'choice'
        ? value.options
        : value.kind === 'text'
          ? value.gaps
          : value.kind === 'unknown'
            ? [value.of, ...(value.args ?? [])]
            : [];
    for (const input of inputs) if (input) queue.add(input);
  }
  return names;
}

/**
 * The functions whose callers know more: what a definition's missing parts are, which key names a tool that a
 * factory returns, or whether two tools of one name are on one server. After the `first` time, only a name is
 * worth following further, since each step takes in more of the program.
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
  const holders = declared.flatMap(({ occurrences }) =>
    occurrences.filter(({ namedBy }) => namedBy === 'variable'),
  );
  const names = [
    ...functionsBehind([
      ...run.collector.names,
      ...(first ? [...run.collector.listed, ...parts, ...servers] : []),
    ]),
    ...holders.map(({ name }) => name.text),
  ];
  return names.filter(
    (name) => /^\w{3,}$/.test(name) && !/^(main|init|constructor|call|run|get|default|start|New)$/.test(name),
  );
}
