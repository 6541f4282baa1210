import { Ajv } from 'ajv';
import { readFileSync } from 'node:fs';

interface Operation {
  method: string;
  path: string;
  query: object;
  body?: object;
}

// GitHub's description allows unknown fields, which would hide a misspelt one.
const closed = (_: string, value: { type?: string } | null) =>
  value?.type === 'object' ? { ...value, additionalProperties: false } : value;

const { operations } = JSON.parse(readFileSync(new URL('openapi.json', import.meta.url), 'utf8'), closed) as {
  operations: Record<string, Operation>;
};
const bodies = new Ajv({ validateFormats: false });
const queries = new Ajv({ validateFormats: false, coerceTypes: true });

/** The operation that a request is, and what GitHub's OpenAPI description finds wrong with it. */
export function describe(method: string, path: string, query: object, body: unknown) {
  for (const [id, operation] of Object.entries(operations)) {
    const pattern = operation.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
    const match = operation.method === method && new RegExp(`^${pattern}$`).exec(path);
    if (!match) continue;
    const allowed = { type: 'object', properties: operation.query, additionalProperties: false };
    const faults = [
      queries.validate(allowed, { ...query }) || queries.errorsText(queries.errors, { dataVar: 'query' }),
      !operation.body || bodies.validate(operation.body, body ?? null) || bodies.errorsText(),
    ];
    return { id, params: { ...match.groups }, fault: faults.find((fault) => fault !== true) };
  }
  return undefined;
}
