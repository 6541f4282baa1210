// The functions that write a Zod or Valibot type as JSON Schema.

import { asDict, asList } from '../../evaluator/collections.ts';
import type { Run } from '../../evaluator/run.ts';
import { extended } from '../../library/schemas.ts';
import {
  acrossVersions,
  caveatOfConditions,
  doubted,
  withFaults,
  type Fault,
} from '../../publishing/faults.ts';
import { written } from '../../tree.ts';
import {
  list,
  NOTHING,
  record,
  stringOf,
  text,
  type Dict,
  type EvaluatedCall,
  type Value,
} from '../../values.ts';
import { givenAs, hasParameters, inexpressibleFaults } from './given.ts';
import { routesOf } from './loose-routes.ts';
import { schema } from './schema.ts';
import { inexpressibleIn, isZod4 } from './zod-source.ts';
import { isZod, typeOf } from './zod-types.ts';

/** In the output of parsing, a field with a default is always there. */
function withDefaultsRequired(json: Dict, { at }: EvaluatedCall): Dict {
  const properties = json.entries.get('properties');
  if (properties?.kind !== 'dict') return json;
  const given = asList(json.entries.get('required') ?? NOTHING, at).items.map(stringOf);
  const names = [...properties.entries].filter(
    ([name, field]) => given.includes(name) || asDict(field, at).entries.has('default'),
  );
  return extended(json, { required: names.length > 0 ? list(names.map(([name]) => text(name))) : undefined });
}

const CATCH_CLAUSE = /\}\s*catch\b/;

function mayBeCaught({ context }: Run): boolean {
  return context.frames.some(({ node }) => node && CATCH_CLAUSE.test(written(node.at)));
}

/** Zod 4's `z.toJSONSchema`, which describes the output of parsing unless it is told otherwise. */
export function toJsonSchema(call: EvaluatedCall): Value {
  const { args, at, run } = call;
  const { json } = typeOf(args[0]);
  const { entries: options, rest } = asDict(args[1], at);
  const side = stringOf(options.get('io')) === 'input' ? 'input' : 'output';
  const throws = rest.length === 0 && !options.has('unrepresentable') && !options.has('override');
  const faults = throws ? inexpressibleFaults(givenAs(args[0]), side, 'list') : [];
  if (!throws) routesOf(run).isTolerant = true;
  else if (!givenAs(args[0])) routesOf(run).hasLooseConversion = true;
  return withFaults(
    side === 'input' ? json : withDefaultsRequired(json, call),
    faults.map((fault) => caveatOfConditions(run)(doubted(fault, mayBeCaught(run)))),
  );
}

const ZOD_4_UNREAD: Fault = {
  key: 'converter',
  effect: 'emptied',
  problem: 'is written in Zod 4, of which `zod-to-json-schema` makes a schema with no type and no fields.',
  remedy: "Use Zod's own `z.toJSONSchema()`.",
};
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

/** The package `zod-to-json-schema`, which reads only Zod 3. */
export function zodToJsonSchema({ args: [type, options], at, run }: EvaluatedCall): Value | undefined {
  const json = type && schema(type);
  const given = givenAs(type);
  if (!json || given?.kind !== 'type') return json;
  const fault = caveatOfConditions(run)(
    acrossVersions((atLeast) => (isZod4(given.source, atLeast) ? ZOD_4_UNREAD : undefined)),
  );
  if (fault?.certain === false) return withFaults(json, hasParameters(given) ? [fault] : []);
  if (fault) {
    const emptied = withFaults(json, hasParameters(given) ? [fault] : []);
    for (const keyword of ['type', 'properties']) emptied.entries.delete(keyword);
    return extended(emptied, { $schema: DRAFT_7 });
  }
  // Given a name, it puts the schema under `definitions` and leaves a reference at the root.
  const settings = asDict(options, at).entries;
  const name = stringOf(settings.get('name') ?? options);
  if (name === undefined || settings.has('nameStrategy') || settings.has('definitionPath')) return json;
  return record({ $ref: `#/definitions/${name}`, definitions: record({ [name]: json }), $schema: DRAFT_7 });
}

/** The converters of `@valibot/to-json-schema`. Every option but `target` can keep them from throwing. */
export function valibotToJsonSchema({ args: [type, options], at, run }: EvaluatedCall): Value | undefined {
  if (!type || !isZod(type)) return undefined;
  const { json } = typeOf(type);
  const { entries, rest } = asDict(options, at);
  const throws = rest.length === 0 && [...entries.keys()].every((key) => key === 'target');
  const faults = (throws ? inexpressibleIn(json, 'input') : []).map((found): Fault => ({
    key: 'inexpressible',
    effect: 'list',
    path: found.path,
    problem: `uses \`${found.written}\`, which Valibot cannot write as JSON Schema.`,
    remedy: 'Use a type that JSON has, such as a string with `v.isoDate()`, and convert it in the handler.',
  }));
  return withFaults(
    json,
    faults.map((fault) => caveatOfConditions(run)(doubted(fault, mayBeCaught(run)))),
  );
}
