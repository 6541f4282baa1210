import { isObject, type Json, type JsonObject } from '../../../model/json.ts';
import type { Count } from '../counter.ts';
import { geminiPieces } from './pieces.ts';
import { inlined } from './references.ts';
import type { Billing, BillingOptions } from './types.ts';

/** What each part of a definition costs beyond its words. Fitted to recorded bills: see docs/figures.md. */
const MARKUP = {
  /** 1.5, 2.0, and every generation on Vertex AI, bill little but the words. */
  bare: {
    tool: 0.8,
    purpose: 0,
    parameters: 0,
    object: 0,
    required: 0.7,
    optional: 0.7,
    description: 0,
    inner: 0,
    value: 0,
  },
  '2.5': {
    tool: 18,
    purpose: 0,
    parameters: 0.8,
    object: 25,
    required: 8.3,
    optional: 14,
    description: 0,
    inner: 3,
    value: 2,
  },
  latest: {
    tool: 13,
    purpose: 3.7,
    parameters: 6,
    object: 45,
    required: 9.3,
    optional: 6.3,
    description: 4.4,
    inner: 8,
    value: 3,
  },
};
type Markup = (typeof MARKUP)['latest'];

const BEFORE_2_5 = /gemini-(1\.|2\.0)/;

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

function membersCost(schema: JsonObject, markup: Markup, words: Count): number {
  const required = new Set(listOf(schema.required));
  let tokens = 0;
  for (const [name, property] of Object.entries(isObject(schema.properties) ? schema.properties : {})) {
    tokens += words(name) + (required.has(name) ? words(name) + markup.required : markup.optional);
    if (isObject(property)) tokens += schemaCost(property, markup, words);
  }
  for (const inner of [schema.items, schema.anyOf, schema.oneOf, schema.allOf]
    .flatMap(listOf)
    .filter(isObject)) {
    tokens += markup.inner + schemaCost(inner, markup, words);
  }
  return tokens;
}

function hasProperties(schema: JsonObject): boolean {
  return isObject(schema.properties) && Object.keys(schema.properties).length > 0;
}

function schemaCost(schema: JsonObject, markup: Markup, words: Count): number {
  let tokens = membersCost(schema, markup, words) + (hasProperties(schema) ? markup.object : 0);
  if (typeof schema.description === 'string') tokens += markup.description + words(schema.description);
  for (const value of [schema.enum, schema.const, schema.default].flatMap(listOf)) {
    tokens += markup.value + words(typeof value === 'string' ? value : JSON.stringify(value));
  }
  return tokens;
}

export function geminiBilling(model: string, options: BillingOptions): Billing {
  const early = BEFORE_2_5.test(model);
  const bare = early || options.vertex;
  const markup = bare ? MARKUP.bare : model.includes('gemini-2.5') ? MARKUP['2.5'] : MARKUP.latest;
  const schemaIsFree = early && options.schemaField === 'parametersJsonSchema';
  return {
    method: 'estimated',
    encoding: 'o200k',
    text: geminiPieces,
    framing: (messages) => (bare ? 0 : messages.length),
    preamble: () => 0,
    tool: ({ name, description, inputSchema }, count) => {
      const words: Count = (text) => geminiPieces(text, count);
      const heading = markup.tool + words(name) + (description ? markup.purpose + words(description) : 0);
      if (schemaIsFree) return heading;
      const schema = inlined(inputSchema);
      return heading + (hasProperties(schema) ? markup.parameters : 0) + membersCost(schema, markup, words);
    },
  };
}
