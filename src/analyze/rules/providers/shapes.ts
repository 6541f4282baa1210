import { isObject, type Path } from '../../../model/json.ts';
import { formsOf, keywordsIn } from '../../../model/schema/forms.ts';
import { declaresType, writtenParts, type Part } from '../../../model/schema/parts.ts';
import { listed } from '../../../model/text/phrases.ts';
import type { Tool } from '../../../model/tool.ts';
import { isWhollyResolved } from '../each-tool.ts';
import type { Target } from './targets.ts';
import type { Violation } from './violation.ts';

/** The characters that RFC 9110 allows in the name of a header. */
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** "`search.filters.tags`", from a place in the input schema. */
export function placeLabel(tool: Tool, path: Readonly<Path>): string {
  const keys = path.filter((_, index) =>
    ['properties', '$defs', 'definitions'].includes(String(path[index - 1])),
  );
  return `\`${[tool.name, ...keys].join('.')}\``;
}

function rootViolations(tool: Tool, { needsObjectRoot, refusedAtRoot = [] }: Target): Violation[] {
  const { name, inputSchema } = tool;
  const violations: Violation[] = refusedAtRoot
    .filter((keyword) => inputSchema[keyword] !== undefined)
    .map((keyword) => ({
      path: ['inputSchema', keyword],
      key: 'root',
      problem: `The schema of \`${name}\` has \`${keyword}\` at its root.`,
      remedy:
        'Make the root a plain object. Say in the descriptions which parameters go together, or nest the union in a property.',
    }));
  // Providers' own formats let a tool with no parameters leave its schema out.
  if (needsObjectRoot && inputSchema.type !== 'object' && Object.keys(inputSchema).length > 0) {
    const problem = `The root of the schema of \`${name}\` is not \`"type": "object"\`.`;
    violations.push({
      path: ['inputSchema', 'type'],
      key: 'root',
      problem,
      remedy: 'Make it an object, with the parameters as its properties.',
    });
  }
  return violations;
}

function partViolations(tool: Tool, target: Target, part: Part): Violation[] {
  const { schema } = part;
  const path = ['inputSchema', ...part.path];
  const label = (): string => placeLabel(tool, part.path);
  const violations: Violation[] = [];
  const lacksItems = schema.items === undefined && !schema.prefixItems && declaresType(schema, 'array');
  if (
    target.needsItems &&
    lacksItems &&
    isWhollyResolved(tool, path) &&
    keywordsIn(formsOf(tool.inputSchema, [part]), 'items').length === 0
  ) {
    violations.push({
      path,
      key: 'items',
      problem: `${label()} is an array with no \`items\`.`,
      remedy: 'Add `items`, as in `"items": { "type": "string" }`.',
    });
  }
  // With no `$schema` this is invalid everywhere, which `schema-invalid` says.
  if (target.refusesTupleItems && Array.isArray(schema.items) && tool.inputSchema.$schema !== undefined) {
    violations.push({
      path,
      key: 'tuple',
      problem: `${label()} has a list as its \`items\`, which JSON Schema 2020-12 does not allow.`,
      remedy: 'Give `items` one schema, or use `prefixItems`.',
    });
  }
  const checksKeys = part.path.length === 0 || target.propertyKey?.nested;
  for (const key of checksKeys && isObject(schema.properties) ? Object.keys(schema.properties) : []) {
    if (!target.propertyKey || target.propertyKey.pattern.test(key)) continue;
    violations.push({
      path: [...path, 'properties', key],
      key: 'key',
      problem: `The parameter name \`${key}\` in ${label()} may have only ${target.propertyKey.rule}.`,
      remedy: 'Rename it, and map it back on the server.',
    });
  }
  if (target.onlyKeywords) {
    const refused = [
      ...Object.keys(schema).filter((keyword) => !target.onlyKeywords?.includes(keyword)),
      ...(Array.isArray(schema.type) ? ['type: [...]'] : []),
      ...(Array.isArray(schema.enum) && schema.enum.some((value) => typeof value !== 'string')
        ? ['enum (not of strings)']
        : []),
    ];
    if (refused.length > 0)
      violations.push({
        path,
        key: 'keywords',
        problem: `${label()} uses ${listed(refused)}.`,
        remedy: 'Send the schema as `parametersJsonSchema`, or do without.',
      });
  }
  return violations;
}

function headerFault(tool: Tool, { schema, path }: Part, earlier: ReadonlySet<string>): string | undefined {
  const header = schema['x-mcp-header'];
  if (typeof header !== 'string' || !HTTP_TOKEN.test(header)) return 'is not an HTTP token';
  if (earlier.has(header.toLowerCase())) return 'repeats another, ignoring case';
  if (path.length === 0 || path.some((step, index) => index % 2 === 0 && step !== 'properties')) {
    return 'is on something that is not reached through `properties` alone';
  }
  const types = formsOf(tool.inputSchema, [{ schema, path }]).map(({ type }) => type ?? 'any');
  return types.every((type) => ['string', 'integer', 'boolean', 'null'].includes(type))
    ? undefined
    : 'is on a property that is not a string, an integer or a boolean';
}

function headerViolations(tool: Tool): Violation[] {
  const seen = new Set<string>();
  return writtenParts(tool.inputSchema).flatMap((part): Violation[] => {
    const header = part.schema['x-mcp-header'];
    if (header === undefined) return [];
    const fault = headerFault(tool, part, seen);
    if (typeof header === 'string') seen.add(header.toLowerCase());
    if (fault === undefined) return [];
    return [
      {
        path: ['inputSchema', ...part.path, 'x-mcp-header'],
        key: 'header',
        problem: `The \`x-mcp-header\` of ${placeLabel(tool, part.path)} ${fault}.`,
        outcome: 'has every HTTP client drop the tool from its list',
        remedy: 'Correct it, or remove it.',
      },
    ];
  });
}

function booleanViolations(tool: Tool): Violation[] {
  return (['inputSchema', 'outputSchema'] as const).flatMap((field) => {
    const properties = tool[field]?.properties;
    return Object.entries(isObject(properties) ? properties : {})
      .filter(([, schema]) => typeof schema === 'boolean')
      .map(([key, schema]) => ({
        path: [field, 'properties', key],
        key: 'boolean',
        problem: `\`${key}\` in the \`${field}\` of \`${tool.name}\` has \`${JSON.stringify(schema)}\` as its schema.`,
        outcome: 'clients that use version 1 of the TypeScript SDK refuse the whole tool list',
        remedy: 'Give it a type or a description. In Go, a field of type `any` needs a `jsonschema` tag.',
      }));
  });
}

export function shapeViolations(tool: Tool, target: Target): Violation[] {
  return [
    ...rootViolations(tool, target),
    ...writtenParts(tool.inputSchema).flatMap((part) => partViolations(tool, target, part)),
    ...(target.refusesBooleanProperties ? booleanViolations(tool) : []),
    ...(target.checksHeaders ? headerViolations(tool) : []),
  ];
}
