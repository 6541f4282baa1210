import { isObject, type Json } from '../../toolset/json.ts';
import type { Count } from '../text.ts';
import { inlined } from './references.ts';
import type { Billing, BillingOptions, Definition } from './types.ts';

interface Parts {
  words: number;
  tool: number;
  properties: number;
  nested: number;
}

function partsOf(tool: Definition, count: Count): Parts {
  const parts = { words: count(tool.name) + count(tool.description), tool: 1, properties: 0, nested: 0 };
  const visit = (schema: Json | undefined): void => {
    if (!isObject(schema)) return;
    const properties = isObject(schema.properties) ? schema.properties : {};
    for (const text of [schema.description, schema.enum, schema.required, Object.keys(properties)].flat()) {
      if (typeof text === 'string') parts.words += count(text);
    }
    const inner = [schema.items, schema.anyOf].flat().filter(isObject);
    parts.properties += Object.keys(properties).length;
    parts.nested += inner.length;
    [...Object.values(properties), ...inner].forEach(visit);
  };
  visit(inlined(tool.inputSchema));
  return parts;
}

export function geminiBilling(model: string, options: BillingOptions): Billing {
  const bare = options.vertex || /gemini-(1|2\.0)/.test(model);
  const [a, b, c, d] = bare
    ? ([1.09, 0.8, 1.2, 0] as const)
    : /2\.5/.test(model)
      ? ([1, 19.1, 8.9, 11.4] as const)
      : ([1.35, 13.3, 17.5, 6.3] as const);
  return {
    method: 'estimated',
    encoding: 'o200k',
    scale: 1.04,
    framing: (messages) => (bare ? 0 : messages.length),
    preamble: () => 0,
    tool: (tool, count) => {
      const parts = partsOf(tool, count);
      return a * parts.words + b + c * parts.properties + d * parts.nested;
    },
  };
}
