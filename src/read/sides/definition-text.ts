import type { Tool } from '../../model/tool.ts';

/** Equal for two tools that differ at most in where they stand. */
export function definitionText(tool: Tool): string {
  const { file: _file, line: _line, spans: _spans, variants = {}, ...definition } = tool;
  return JSON.stringify([
    definition,
    Object.entries(variants).map(([label, variant]) => [label, definitionText(variant)]),
  ]);
}
