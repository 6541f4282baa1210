// What `McpServer` and FastMCP make of the schemas that they are given. conformance/ holds each case against them.

import type { ToolParts } from '../../../definitions/collector.ts';
import { objectSchema } from '../../../library/schemas.ts';
import { acrossVersions, doubted, withFaults, type Caveat, type Fault } from '../../../publishing/faults.ts';
import type { AtLeast } from '../../../publishing/versions.ts';
import { originOf, type EvaluatedCall, type Value } from '../../../values.ts';
import { givenAs, hasParameters, inexpressibleFaults, isZodObject, type Given } from '../given.ts';
import { routesOf } from '../loose-routes.ts';
import { npmRange } from '../versions.ts';
import { isZod4, wrapperOf, type Side } from '../zod-source.ts';
import { lostShapes } from '../zod-types.ts';

/** The versions of `@modelcontextprotocol/sdk` that changed what it takes. */
const SINCE = {
  annotationsArgument: '1.11.0',
  zodTypes: '1.22.0',
  zod4: '1.23.0',
  throwsOnOthers: '1.28.0',
} as const;

type Since = (feature: keyof typeof SINCE) => boolean;

function wrongKind(effect: Fault['effect'], problem: string, remedy: string): Fault {
  return { key: 'kind', effect, problem, remedy };
}

function notZod(effect: Fault['effect'], remedy: string): Fault {
  return wrongKind(effect, 'has plain data as its schema, and `McpServer` does not take that.', remedy);
}

function firstMajorFault(given: Given, method: string, since: Since, atLeast: AtLeast): Fault | undefined {
  const refusal = since('throwsOnOthers') ? 'start' : 'emptied';
  const takesAnyType = method !== 'tool' && since('zodTypes') && !since('zod4');
  if (given.kind === 'data')
    return notZod(takesAnyType ? 'list' : refusal, 'Write it as an object of Zod types.');
  const { kind, type, source } = given;
  const isObject = isZodObject(type, atLeast);
  const isZod3Object = isObject && !isZod4(source, atLeast);
  if (kind === 'type' && (method === 'tool' || !since('zodTypes'))) {
    const isTakenForShape = isZod3Object && (method !== 'tool' || !since('annotationsArgument'));
    return wrongKind(
      isTakenForShape ? 'list' : refusal,
      `gives \`${method}()\` a Zod type, where this version of the SDK takes a plain object of them.`,
      "Pass the object's `.shape`.",
    );
  }
  if (isZod4(source, atLeast) && !since('zod4')) {
    return wrongKind(
      takesAnyType && kind === 'type' ? 'list' : 'emptied',
      `is written in Zod 4, which the SDK reads only from ${SINCE.zod4}.`,
      'Upgrade `@modelcontextprotocol/sdk`, or import from `zod/v3`.',
    );
  }
  if (isObject || takesAnyType) return undefined;
  const wrapper = type.shape && wrapperOf(type, atLeast);
  return wrongKind(
    'emptied',
    `has ${wrapper ? `\`${wrapper}()\` round its schema` : 'a schema that is no `z.object()`'}, and the SDK lists only the fields of a plain object.`,
    'Register a plain `z.object()`, and check or transform the arguments in the handler.',
  );
}

function secondMajorFault(given: Given, atLeast: AtLeast): Fault | undefined {
  if (given.kind === 'data') return notZod('start', 'Wrap JSON Schema in `fromJsonSchema()`.');
  if (isZod4(given.source, atLeast)) return undefined;
  return wrongKind(
    given.kind === 'shape' ? 'start' : 'list',
    'is written in Zod 3, which version 2 of the SDK does not take.',
    'Upgrade to Zod 4.',
  );
}

function lostShapeFault(value: Value | undefined): Fault | undefined {
  const wrapper = value && lostShapes.get(value);
  if (!wrapper) return undefined;
  return wrongKind(
    'emptied',
    `is given the \`shape\` of a schema that has none after \`${wrapper}()\`.`,
    'Take `.shape` from the plain `z.object()`, and check or transform the arguments in the handler.',
  );
}

/** Captures the package. */
const MCP_SERVER = /^(@modelcontextprotocol\/(?:sdk|server))\b[^()]*\.McpServer(?:\(\))?$/;

export interface Registration {
  call: EvaluatedCall;
  input?: Value;
  output?: Value;
  caveat: Caveat;
}

/** The parts of a `tool` or `registerTool` call, as the SDK publishes them. */
export function asPublished(parts: ToolParts, registration: Registration): ToolParts {
  const { call, input, output, caveat } = registration;
  const routes = routesOf(call.run);
  const [, sdk] = MCP_SERVER.exec(originOf(call.receiver)) ?? [];
  const isSchemaUnknown = parts.inputSchema !== undefined && !givenAs(input);
  if (sdk ? isSchemaUnknown : !originOf(call.receiver)) routes.hasLooseRegistration = true;
  if (!sdk) return parts;
  const isFirstMajor = sdk.endsWith('/sdk');
  // A subclass may publish tools in its own way.
  const isSubclass = call.receiver?.kind === 'dict';
  const since =
    (atLeast: AtLeast): Since =>
    (feature) =>
      atLeast(npmRange(sdk, call.at.file.path, call.run.project), SINCE[feature]);

  const kindFault = (given: Given | undefined): Fault | undefined =>
    given &&
    acrossVersions((atLeast) => {
      const fault = isFirstMajor
        ? firstMajorFault(given, call.name, since(atLeast), atLeast)
        : secondMajorFault(given, atLeast);
      return fault?.effect === 'emptied' && !hasParameters(given) ? undefined : fault;
    });
  const typeFaults = (given: Given | undefined, side: Side): (Fault | undefined)[] =>
    inexpressibleFaults(
      given,
      side,
      'list',
      (type, atLeast) => !isFirstMajor || (since(atLeast)('zod4') && isZodObject(type, atLeast)),
    );
  const published = (schema: Value | undefined, found: (Fault | undefined)[]): Value | undefined => {
    const faults = found
      .map(caveat)
      .filter((fault) => fault && (!routes.replacesListing || fault.effect === 'start'));
    if (faults.length === 0) return schema;
    return withFaults(
      schema ?? objectSchema([]),
      faults.map((fault) => doubted(fault, isSubclass)),
    );
  };

  const given = givenAs(input);
  const fault = lostShapeFault(input) ?? kindFault(given);
  return {
    ...parts,
    inputSchema: published(parts.inputSchema, fault ? [fault] : typeFaults(given, 'input')),
    outputSchema: published(parts.outputSchema, typeFaults(givenAs(output), 'output')),
  };
}

/** The oldest version of FastMCP that is held against the package. */
const FASTMCP_SINCE = '3.3.0';

/** The parts of an `addTool` call. FastMCP takes any kind of Zod type, and has Zod 4 write it. */
export function asFastMcpPublishes(parts: ToolParts, call: EvaluatedCall, caveat: Caveat): ToolParts {
  const {
    args: [options],
    receiver,
    at,
    run,
  } = call;
  if (originOf(receiver) !== 'fastmcp.FastMCP()' || options?.kind !== 'dict' || !parts.inputSchema)
    return parts;
  const faults = inexpressibleFaults(
    givenAs(options.entries.get('parameters')),
    'input',
    'list',
    (_, atLeast) => atLeast(npmRange('fastmcp', at.file.path, run.project), FASTMCP_SINCE),
  );
  return faults.length > 0
    ? { ...parts, inputSchema: withFaults(parts.inputSchema, faults.map(caveat)) }
    : parts;
}
