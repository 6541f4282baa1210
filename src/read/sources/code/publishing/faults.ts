// A fault travels inside the schema that has it, so it reaches the tool through any helper, copy or spread.

import { FATAL_EFFECTS, type PublishFault } from '../../../../model/publish-fault.ts';
import type { ToolParts } from '../definitions/collector.ts';
import type { Run } from '../evaluator/run.ts';
import { extended, objectSchema } from '../library/schemas.ts';
import { written } from '../tree.ts';
import type { Dict, Native, Value } from '../values.ts';
import { newest, oldest, type AtLeast } from './versions.ts';

/** Its `path` starts at the schema. */
export type Fault = Omit<PublishFault, 'certain' | 'path'> & Partial<PublishFault>;

/** The entry holds a native value without JSON, so it is never written out. */
const FAULTS = '%faults';
const carried = new WeakMap<Value, Fault[]>();

function faultsOn(schema: Value | undefined): Fault[] {
  const carrier = schema?.kind === 'dict' ? schema.entries.get(FAULTS) : undefined;
  return (carrier && carried.get(carrier)) ?? [];
}

/** The schema as it is published. It has no parameters if a fault certainly loses them. */
export function withFaults(schema: Value, found: readonly (Fault | undefined)[]): Dict {
  const all = [...faultsOn(schema), ...found.filter((fault) => fault !== undefined)];
  // What a model would be shown does not matter while it is shown nothing.
  const fatal = all.filter(({ effect }) => FATAL_EFFECTS.has(effect));
  const faults = fatal.length > 0 ? fatal : all;
  if (faults.length === 0) return extended(schema, {});
  const carrier: Native = { kind: 'native' };
  carried.set(carrier, faults);
  const isEmptied = found.some((fault) => fault?.effect === 'emptied' && fault.certain !== false);
  return extended(isEmptied ? objectSchema([]) : schema, { [FAULTS]: carrier });
}

export function publishFaultsOf(parts: ToolParts): PublishFault[] | undefined {
  const faults = (['inputSchema', 'outputSchema'] as const).flatMap((field) =>
    faultsOn(parts[field]).map(({ path = [], certain = true, ...fault }) => ({
      ...fault,
      path: [field, ...path],
      certain,
    })),
  );
  return faults.length > 0 ? faults : undefined;
}

/** The fault under the newest versions that the project allows. It is certain if the oldest fail alike. */
export function acrossVersions(find: (atLeast: AtLeast) => Fault | undefined): Fault | undefined {
  const fault = find(newest);
  const earlier = fault && find(oldest);
  const isAlike = earlier && FATAL_EFFECTS.has(earlier.effect) === FATAL_EFFECTS.has(fault.effect);
  return isAlike ? fault : doubted(fault);
}

export function doubted(fault: Fault | undefined, isInDoubt: boolean = true): Fault | undefined {
  return fault && isInDoubt ? { ...fault, certain: false } : fault;
}

/** What is left of a fault, given how its call was reached. */
export type Caveat = (fault: Fault | undefined) => Fault | undefined;

export const NO_CAVEAT: Caveat = (fault) => fault;

const TESTS_A_SCHEMA = /zod|schema|shape|\b(?:instanceof|typeof|callable|_def)\b/i;

/** A condition that was not decided may keep a wrong schema from the current call. One that tests a schema is taken to. */
export function caveatOfConditions({ context: { branch, frames } }: Run): Caveat {
  const exits = frames.map(({ node, exitCondition }) => node && exitCondition);
  const conditions = [branch?.at, ...frames.map((frame) => frame.branch?.at), ...exits].filter(
    (at) => at !== undefined,
  );
  if (conditions.length === 0) return NO_CAVEAT;
  return (fault) => (conditions.some((at) => TESTS_A_SCHEMA.test(written(at))) ? undefined : doubted(fault));
}
