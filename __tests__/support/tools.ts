import type { Tool } from '../../src/model/tool.ts';

/** A definition as users write it in an MCP tool file. A string stands for a described string parameter. */
export function definition(
  name: string,
  description: string,
  parameters: Record<string, unknown> = {},
  rest = {},
) {
  const properties = Object.fromEntries(
    Object.entries(parameters).map(([key, value]) => [
      key,
      typeof value === 'string' ? { type: 'string', description: value } : value,
    ]),
  );
  return { name, description, inputSchema: { type: 'object', properties }, ...rest };
}

/** The same definition, as the pipeline holds it. */
export function tool(...args: Parameters<typeof definition>) {
  return { file: 'tools.json', line: 1, spans: {}, unresolved: [], ...definition(...args) } as Tool;
}
