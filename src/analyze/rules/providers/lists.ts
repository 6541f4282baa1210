import type { Path } from '../../../model/json.ts';
import { rootFaults, type ListFault } from '../../../model/list-faults.ts';
import { locate } from '../../../model/locate.ts';
import { canonical } from '../../../model/text/hash.ts';
import { clippedInert, listed } from '../../../model/text/phrases.ts';
import type { Tool } from '../../../model/tool.ts';
import { compileViolations } from './output-schema.ts';
import type { Target } from './targets.ts';
import { CLIENT, CLIENT_V1, type Violation } from './violation.ts';

const EMPTY_REMEDY = 'For a tool with no parameters, write `{ "type": "object", "properties": {} }`.';

export function rootViolation({ name }: Tool): Violation {
  return {
    path: ['inputSchema', 'type'],
    key: 'root',
    problem: `The root of the schema of \`${name}\` is not \`"type": "object"\`.`,
    remedy: 'Make it an object, with the parameters as its properties.',
  };
}

function isInSchema([field, keyword]: Path): boolean {
  return (field === 'inputSchema' || field === 'outputSchema') && keyword !== undefined;
}

function isOptionalNull({ path, found }: ListFault): boolean {
  return found === null && path[0] !== 'inputSchema' && !isInSchema(path);
}

function inputRootViolation(tool: Tool, { path, found }: ListFault): Violation {
  if (tool.inputSchema.type !== 'object' && Object.keys(tool.inputSchema).length > 0)
    return rootViolation(tool);
  const isAbsent = path.length === 1 && found === undefined;
  const written = isAbsent ? 'missing' : path.length === 1 ? '`null`' : 'empty';
  return {
    ...rootViolation(tool),
    problem: `The \`inputSchema\` of \`${tool.name}\` is ${tool.served ? 'missing or empty' : written}.`,
    // The program that serves a file may fill in a schema that is left out.
    doubtful: isAbsent,
    remedy: EMPTY_REMEDY,
  };
}

function outputRootViolation(tool: Tool, target: Target): Violation {
  return {
    path: ['outputSchema', 'type'],
    key: 'root',
    problem: `The root of the \`outputSchema\` of \`${tool.name}\` is not \`"type": "object"\`.`,
    // The protocol allows it since 2026-07-28, and an SDK may wrap what source code gives it.
    doubtful: target.checksList === 'protocol' || !tool.listFaults,
    onlyIfNamed: !tool.listFaults,
    remedy: 'Wrap the result in an object, as in `{ "items": [...] }`, or leave `outputSchema` out.',
  };
}

function booleanViolation(tool: Tool, target: Target, { path, found }: ListFault): Violation {
  return {
    path,
    key: 'boolean',
    problem: `\`${path[2]}\` in the \`${path[0]}\` of \`${tool.name}\` has \`${canonical(found)}\` as its schema.`,
    by: CLIENT_V1,
    doubtful: target.checksList === 'client',
    remedy: 'Give it a type or a description. In Go, a field of type `any` needs a `jsonschema` tag.',
  };
}

function fieldViolation(tool: Tool, { path, found, wanted }: ListFault): Violation {
  const value = found === undefined ? 'missing' : `\`${clippedInert(canonical(found), 40)}\``;
  return {
    path,
    key: 'field',
    problem: `\`${path.join('.')}\` of \`${tool.name}\` is ${value}.`,
    by: CLIENT,
    remedy: `Make it ${wanted}.`,
  };
}

/** A serializer writes `null` for every field that is not set, so they are one finding. */
function nullViolations(tool: Tool, faults: readonly ListFault[]): Violation[] {
  const [first] = faults;
  if (!first) return [];
  return [
    {
      key: 'null',
      place: locate(tool, first.path),
      problem: `\`${tool.name}\` has \`null\` for ${listed(faults.map(({ path }) => path.join('.')))}.`,
      by: CLIENT,
      doubtful: !tool.served,
      // A file full of them is most likely a dump of the SDK's objects, which the SDK sends without them.
      minor: !tool.served && faults.length > 1,
      remedy: 'Leave out a field that has no value. In Pydantic, dump with `exclude_none=True`.',
    },
  ];
}

function faultViolations(tool: Tool, target: Target, fault: ListFault): Violation[] {
  const [field, keyword] = fault.path;
  const by = target.checksList === 'protocol' ? CLIENT : undefined;
  if (field === 'inputSchema' && (keyword ?? 'type') === 'type')
    return [{ ...inputRootViolation(tool, fault), by }];
  if (field === 'outputSchema' && keyword === 'type') return [{ ...outputRootViolation(tool, target), by }];
  if (!isInSchema(fault.path)) return [fieldViolation(tool, fault)];
  // Any other fault in a schema is invalid everywhere, which `schema-invalid` says.
  const isBoolean = keyword === 'properties' && fault.path.length === 3 && typeof fault.found === 'boolean';
  return isBoolean ? [booleanViolation(tool, target, fault)] : [];
}

/** Why MCP's TypeScript client would refuse a list that holds this tool. */
export function listViolations(tool: Tool, target: Target): Violation[] {
  if (!target.checksList) return [];
  const faults = tool.listFaults ?? rootFaults(tool.inputSchema, tool.outputSchema);
  return [
    ...faults.flatMap((fault) => (isOptionalNull(fault) ? [] : faultViolations(tool, target, fault))),
    ...nullViolations(tool, faults.filter(isOptionalNull)),
    ...compileViolations(tool, target),
  ].map((violation) => ({ ...violation, refused: 'tool list' }));
}
