import { schemaFaults } from '../../../schema/validate.ts';
import type { Rule } from '../../types.ts';

export const schemaInvalid: Rule = {
  id: 'schema-invalid',
  severity: 'error',
  doc: {
    summary: 'A schema is not valid JSON Schema.',
    why: 'Providers refuse the whole request.',
    fix: 'Correct the keyword.',
  },
  check: (side) =>
    side.tools
      .filter((tool) => tool.unresolved.length === 0)
      .flatMap((tool) =>
        schemaFaults(tool.inputSchema).map(({ path, message }) => ({
          tool: tool.name,
          path: ['inputSchema', ...path],
          message: `\`${path.join('.')}\` ${message}.`,
          remedy: 'Correct the keyword.',
        })),
      ),
};
