import type { ToolDeclaration } from '../definitions/declarations.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import type { Run } from '../evaluator/run.ts';
import { originOf } from '../values.ts';

/** Whether a dependency was seen to take it, and not an object of unknown make. */
function reachesLibrary({ candidate: { certain, owner } }: Occurrence): boolean {
  return certain && (owner === undefined || originOf(owner) !== '');
}

/** Adds the faults that a tool probably has, if it was not followed all the way to an SDK. */
export function withSuspectedFaults(declaration: ToolDeclaration, run: Run): ToolDeclaration {
  const { tool, occurrences } = declaration;
  if (tool.publishFaults || occurrences.some(reachesLibrary)) return declaration;
  const best = occurrences.find((one) => one.tool.inputSchema === tool.inputSchema);
  const schema = best?.parts.inputSchema;
  const publishFaults = schema && best.candidate.at.file.language.suspectedFaults?.(schema, run);
  return publishFaults?.length ? { ...declaration, tool: { ...tool, publishFaults } } : declaration;
}
