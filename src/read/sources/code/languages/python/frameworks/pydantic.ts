// Pydantic's models as values, and `Model.model_json_schema()` (https://docs.pydantic.dev/latest/concepts/json_schema/).

import type { ToolParts } from '../../../definitions/collector.ts';
import { apply } from '../../../evaluator/calls.ts';
import { either } from '../../../evaluator/choices.ts';
import { foreignBases, lineage, sharedField } from '../../../evaluator/classes.ts';
import type { Run } from '../../../evaluator/run.ts';
import { nameOf, unknown, type Dict } from '../../../values.ts';
import type { Framework } from '../../types.ts';
import { fieldOptionsOf } from '../hints.ts';
import { PYDANTIC, modelParts, modelSchema } from '../models.ts';

/** Gives an instance the defaults of its fields. Settings are read from the environment, so theirs may not hold. */
function fillDefaults(instance: Dict, run: Run): void {
  if (instance.type?.kind !== 'class') return;
  const isSettings = foreignBases(instance.type).some((base) => nameOf(base).endsWith('Settings'));
  for (const type of lineage(instance.type)) {
    for (const field of type.node.fields) {
      if (!field.type || instance.entries.has(field.name) || !(isSettings || field.value?.kind === 'call'))
        continue;
      const declared = sharedField(type, field);
      const settings = fieldOptionsOf(declared);
      const factory = settings?.get('default_factory');
      const value = settings?.get('default') ?? (factory ? apply(factory, [], field.at, run) : declared);
      instance.entries.set(field.name, isSettings ? either([value, unknown(field.at)], field.at) : value);
    }
  }
}

export const pydantic: Framework = {
  object: fillDefaults,
  marker: /\bpydantic_function_tool\(/,
  call: ({ callee, name, receiver, args: [model], named, at, run }) => {
    if (callee.kind !== 'unknown') return undefined;
    if (receiver?.kind === 'class' && /^(model_json_schema|schema)$/.test(name))
      return modelSchema(receiver, PYDANTIC);
    if (name === 'pydantic_function_tool' && model?.kind === 'class') {
      const read = (): ToolParts => {
        const parts = modelParts(model, PYDANTIC);
        return {
          ...parts,
          name: named.get('name') ?? parts.name,
          description: named.get('description') ?? parts.description,
        };
      };
      run.collector.addTool({ at, certain: true, read });
    }
    return undefined;
  },
};
