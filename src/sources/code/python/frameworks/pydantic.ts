// `Model.model_json_schema()` (https://docs.pydantic.dev/latest/concepts/json_schema/).
import type { Parts } from '../../definitions/sightings.ts';
import type { Framework } from '../../language.ts';
import { PYDANTIC, modelParts, modelSchema } from '../models.ts';

export const pydantic: Framework = {
  marker: /\bpydantic_function_tool\(/,
  call: ({ callee, name, receiver, args: [model], named, at, run }) => {
    if (callee.kind !== 'unknown') return undefined;
    if (receiver?.kind === 'class' && /^(model_json_schema|schema)$/.test(name))
      return modelSchema(receiver, PYDANTIC);
    if (name === 'pydantic_function_tool' && model?.kind === 'class') {
      const read = (): Parts => {
        const parts = modelParts(model, PYDANTIC);
        return {
          ...parts,
          name: named.get('name') ?? parts.name,
          description: named.get('description') ?? parts.description,
        };
      };
      run.sightings.tool({ at, certain: true, read });
    }
    return undefined;
  },
};
