import { isObject } from '../../../model/json.ts';
import { formsOf, keywordsIn } from '../../../model/schema/forms.ts';
import { declaresType, writtenParts, type Part } from '../../../model/schema/parts.ts';
import type { Tool } from '../../../model/tool.ts';
import { isWhollyResolved } from '../each-tool.ts';
import { rootViolation } from './lists.ts';
import { placeLabel } from './place-label.ts';
import type { Target } from './targets.ts';
import type { Violation } from './violation.ts';

/** The characters that RFC 9110 allows in the name of a header. */
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function rootViolations(
  tool: Tool,
  { needsObjectRoot, needsProperties, refusedAtRoot = [] }: Target,
): Violation[] {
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
  if (needsObjectRoot && inputSchema.type !== 'object' && Object.keys(inputSchema).length > 0)
    violations.push(rootViolation(tool));
  const isBare = inputSchema.type === 'object' && inputSchema.properties === undefined && !tool.schemaOmitted;
  if (needsProperties && isBare && violations.length === 0 && isWhollyResolved(tool, ['inputSchema'])) {
    violations.push({
      path: ['inputSchema'],
      key: 'properties',
      problem: `The schema of \`${name}\` has no \`properties\`.`,
      reported: true,
      // MCP recommends this form, and many clients fill the gap.
      doubtful: true,
      minor: true,
      remedy: 'Add `"properties": {}`.',
    });
  }
  return violations;
}

function itemTypeOf({ description }: Part['schema']): string {
  return typeof description === 'string' && /\bobjects?\b/i.test(description) ? 'object' : 'string';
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
      remedy: `Add \`items\` with the type that it holds, as in \`"items": { "type": "${itemTypeOf(schema)}" }\`.`,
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

export function shapeViolations(tool: Tool, target: Target): Violation[] {
  return [
    ...rootViolations(tool, target),
    ...writtenParts(tool.inputSchema).flatMap((part) => partViolations(tool, target, part)),
    ...(target.checksHeaders ? headerViolations(tool) : []),
  ];
}
